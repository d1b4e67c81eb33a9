// What the adapter sees of the forms of made-up domains, beside what they stand for.
import { Random } from "../../dist/random.js";
import { DomainText } from "../../dist/train/domain/domain-text.js";
import { isSuspect, ROUNDS, readWords } from "../../dist/train/domain/read-words.js";
import { WEIGHTS } from "../../dist/train/domain/weights.js";
import { countLabels } from "../../dist/train/labels.js";

/** @import { Tables } from "../../dist/candidates/tables.js" */
/** @import { General } from "../../dist/train/domain/general.js" */
/** @import { Labelled } from "../../dist/train/labels.js" */

/**
 * A form: its weight, and for each candidate its features, its target and that target's true share.
 * @typedef {{ weight: number, options: { target: string, share: number, values: Float32Array }[] }} Example
 */

export const NAMES = Object.keys(WEIGHTS);
const PLACES = new Map(NAMES.map((name, at) => [name, at]));
const MOST_RARE_FORMS = 80;
const ROUND_WEIGHTS = new Map([
  [1, 0.5],
  [ROUNDS, 1],
]);

/** @param {{ corpus: Labelled[], clean: string[] }} made @param {General} general @param {Tables} tables */
export function examplesOf({ corpus, clean }, general, tables) {
  const random = new Random(corpus.length);
  const labels = countLabels(corpus);
  /** @param {string} form @param {string} target */
  const shareOf = (form, target) => {
    const targets = labels.get(form) ?? new Map();
    return (targets.get(target) ?? 0) / [...targets.values()].reduce((sum, count) => sum + count);
  };
  const texts = corpus.map(({ text }) => text);
  const domain = new DomainText(texts, clean, tables);
  const all = [...domain.words.values()].filter(
    (word) => isSuspect(word, general) && labels.has(word.key) && word.key !== "w/o",
  );
  const rareShare = Math.min(1, MOST_RARE_FORMS / all.filter(({ places }) => places.length < 3).length);
  const suspects = all.filter(({ places }) => places.length >= 3 || random.fraction() < rareShare);
  /** @type {Example[]} */
  const examples = [];
  const signs = new Map(Object.entries(general.settings.language.signs));
  // Later rounds build on what the present weights make of the earlier ones, mistakes included.
  readWords(suspects, domain, general, signs, ({ key, places }, evidence, round) => {
    const weight = ROUND_WEIGHTS.get(round);
    if (evidence.length === 0 || !weight) return;
    const options = evidence.map(({ target, features }) => {
      const values = new Float32Array(NAMES.length);
      for (const [name, value] of features.flatMap(Object.entries)) values[Number(PLACES.get(name))] = value;
      return { target, share: shareOf(key, target), values };
    });
    examples.push({ weight: weight * Math.min(8, Math.sqrt(places.length)), options });
  });
  return examples;
}
