// The overrides file. `Papa` is Papa Parse, which the page carries in a script of its own.

import { readAnswers } from "../../dist/node/files/lists.js";
import { withChosenFile } from "./chosen-file.js";
import { formatAnswer, NO_ANSWER } from "./notation.js";

const COLUMNS = ["original", "replacement", "readings"];

/** An empty answer is written too, so that training takes back the one that its base model has. */
export function formatOverrides(answers) {
  const rows = answers.map(([word, answer]) =>
    answer.length === 1 ? [word, answer[0], ""] : [word, "", formatAnswer(answer) || NO_ANSWER],
  );
  return `${Papa.unparse([COLUMNS, ...rows], { delimiter: "\t", newline: "\n" })}\n`;
}

function answerOf(senses) {
  const isEven = senses.every(({ share }) => share === senses[0].share);
  return senses.map(({ text, share }) => (isEven ? text : `${text} ${Number(share.toFixed(4))}`));
}

/**
 * A file's `loaded` answers by word, and the `warnings` about it. Throws an Error that says what is wrong with it.
 * `isCaseless` tells the words for which "CX" and "cx" are one answer.
 */
export async function readOverridesFile(file, isCaseless) {
  const { result, warnings } = await withChosenFile(file, readAnswers);
  const entries = [
    ...Array.from(result.cleared, (word) => [word, []]),
    ...Array.from(result.overrides, ([word, replacement]) => [word, [replacement]]),
    ...Array.from(result.choices, ([word, senses]) => [word, answerOf(senses)]),
  ].map(([original, answer]) => {
    const word = isCaseless(original.toLowerCase()) ? original.toLowerCase() : original;
    return [word, answer.map((reading) => (reading === original ? word : reading))];
  });
  if (entries.length === 0) throw new Error("it holds no answers");
  return { loaded: new Map(entries), warnings };
}
