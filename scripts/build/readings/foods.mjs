// The food catalogue gives each row a short and a long description, which do not match word for word.
import { readFileSync } from "node:fs";
import { ENGLISH } from "../../../dist/text/language.js";
import { isSubsequence } from "../../../dist/text/similarity.js";
import { dataPath } from "../../data.mjs";

/** @import { Label } from "../../../dist/train/labels.js" */

const WORD = /\bwo?\/o?(?![a-z])|\bwo?\/|[a-z]+(?:'[a-z]+)?|&/g;
/** @type {Record<string, string>} */
const SIGNS = { ...ENGLISH.signs, "wo/": "without" };

/**
 * A word of the short description stays if the long one has it. Otherwise it stands for the first word there, of
 * those that the short one lacks, that it is some letters of, or for the first words that it is the initials of.
 * A word that is neither has no label.
 * @param {string} short @param {string} long @returns {Label[]}
 */
export function alignFood(short, long) {
  const forms = [...short.toLowerCase().matchAll(WORD)];
  const words = (long.toLowerCase().match(WORD) ?? []).map((word) => SIGNS[word] ?? word);
  const spare = words.filter((word) => !forms.some(([form]) => form === word));
  return forms.flatMap(({ 0: source, index: start }) => {
    const runs = words.map((_, at) => words.slice(at, at + source.length));
    const target =
      SIGNS[source] ??
      words.find((word) => word === source) ??
      (source.length > 1
        ? spare.find((word) => word[0] === source[0] && isSubsequence(source, word))
        : undefined) ??
      runs.find((run) => run.length > 1 && run.map((word) => word[0]).join("") === source)?.join(" ");
    if (target !== undefined && spare.includes(target)) spare.splice(spare.indexOf(target), 1);
    return target === undefined ? [] : { start, end: start + source.length, source, target };
  });
}

export function readFoods() {
  const lines = readFileSync(dataPath("gold/foods/pairs.tsv"), "utf8").trim().split("\n").slice(1);
  return lines.map((line) => {
    const [text, long] = line.split("\t");
    return { text, long, labels: alignFood(text, long) };
  });
}
