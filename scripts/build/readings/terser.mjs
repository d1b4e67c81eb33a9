// Few of the domains are as terse as a catalogue, where the short form is the rule and its word is seldom written.
// So each is also read with some of its words written as people were seen to shorten them.
import { readGold } from "../../../dist/node/read-gold.js";
import { Random } from "../../../dist/random.js";
import { isSubsequence } from "../../../dist/text/similarity.js";
import { dataPath } from "../../data.mjs";

/** @import { Domain } from "./domains.mjs" */

const WORD = /(?<![\p{L}\d'/])\p{L}+(?![\p{L}\d'/])/gu;
/** The share of a word's uses that are shortened is one of these. */
const SHARES = [0, 0, 0, 1, 1, 0.97, 0.9, 0.6];
const LEAST_USES = 3;

/** @param {string} form @param {string} word */
const isShort = (form, word) =>
  /^[a-z]{2,}$/.test(form) &&
  form[0] === word[0] &&
  word.length > form.length + 1 &&
  isSubsequence(form, word);

/** Pairs of a short form and its word, from sentences that people abbreviated. */
export async function readShortForms() {
  const sentences = await readGold(dataPath("gold/abbreviations/train.norm"));
  return sentences.flatMap(({ input, output }) => input.map((form, at) => [form, output[at]]));
}

/** The domain's own short forms come before the `borrowed` ones. @param {Domain} domain @param {string[][]} borrowed @returns {Domain} */
export function terser({ texts, spelt, answers }, borrowed) {
  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const [word] of texts.join("\n").toLowerCase().matchAll(WORD))
    uses.set(word, (uses.get(word) ?? 0) + 1);
  const own = [...answers].flatMap(([form, { shares }]) =>
    shares.size === 1 ? [[form, ...shares.keys()]] : [],
  );
  const random = new Random(1);
  /** @type {Map<string, { form: string, share: number }>} */
  const habits = new Map();
  const known = new Map(answers);
  for (const [form, word] of [...own, ...borrowed.filter(([form]) => !uses.has(form))]) {
    if (habits.has(word) || !isShort(form, word) || (uses.get(word) ?? 0) < LEAST_USES) continue;
    if (known.has(form) && !known.get(form)?.shares.has(word)) continue;
    habits.set(word, { form, share: SHARES[random.below(SHARES.length)] });
    known.set(form, { shares: new Map([[word, 1]]), isAny: false });
  }
  /** @param {string} word */
  const shorten = (word) => {
    const habit = habits.get(word.toLowerCase());
    if (!habit || random.fraction() >= habit.share) return word;
    return word === word.toUpperCase() ? habit.form.toUpperCase() : word[0] + habit.form.slice(1);
  };
  return { texts: texts.map((text) => text.replace(WORD, shorten)), spelt, answers: known };
}
