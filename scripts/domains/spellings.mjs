// The ways in which people shorten and mistype a word.
import { DROP_STEP, dropCell, placeOf } from "../../dist/channel/drops.js";
import { toNats } from "../../dist/model/cost.js";
import { pick, pickWeighted } from "./chance.mjs";

/** @import { Random } from "../../dist/random.js" */
/** @import { General } from "../../dist/train/domain/general.js" */
/** @typedef {(random: Random, word: string, general: General) => string} Style */

export const ALPHABET = [..."abcdefghiklmnoprstuvwy"];
/** @param {string} letter */
const isVowel = (letter) => "aeiou".includes(letter);
/** @param {string} word */
const skeletonOf = (word) => (word[0] + word.slice(1).replace(/[aeiou]/g, "")).replace(/(.)\1/g, "$1");

/**
 * A team rather takes a form that others write too: one that is common for its length.
 * @param {string} form @param {General} general
 */
export function familiarity(form, general) {
  const usual = [11, 14, 17][form.length - 2] ?? 19;
  return Math.exp(0.5 * Math.max(-1, Math.min(5, usual - general.rarity(form))));
}

/** @type {Record<string, Style>} */
export const STYLES = {
  // Mostly three to five letters, up to a consonant.
  truncation(random, word, general) {
    /** @type {Record<string, number>} */
    const weights = {};
    for (let cut = 2; cut < word.length - Number(word.length > 6); cut++) {
      const ending = isVowel(word[cut - 1]) ? 0.12 : isVowel(word[cut]) ? 1 : 0.5;
      const form = word.slice(0, cut);
      weights[form] = ending * familiarity(form, general) * ([0.06, 1, 1.2, 0.5, 0.25][cut - 2] ?? 0.08);
    }
    return pickWeighted(random, weights);
  },
  skeleton: (_, word) => skeletonOf(word),
  // A draw from the base's own channel of dropped letters.
  channel(random, word, { drops }) {
    let [short, run] = ["", 0];
    for (let at = 0; drops && at < word.length; at++) {
      const [symbol, before] = [at, at - 1].map((index) => drops.symbolOf(word.charCodeAt(index)));
      const cell = dropCell(drops.symbols, symbol, before, placeOf(at, word.length), run);
      const isKept = at === 0 || random.fraction() < Math.exp(-toNats(drops.costs[cell] * DROP_STEP));
      if (isKept) short += word[at];
      run = isKept ? 0 : run + 1;
    }
    return short;
  },
  // Some of the vowels stay.
  thinned: (random, word) => word.replace(/(?<=.)[aeiou]+/g, (vowels) => (random.below(2) ? vowels : "")),
  clippedSkeleton: (random, word) => skeletonOf(word).slice(0, 3 + random.below(2)),
  // "acct", "dept": a start and the end.
  contraction: (random, word) =>
    (random.below(2) ? word : skeletonOf(word)).slice(0, 1 + random.below(3) + Number(word.length > 6)) +
    word.slice(-1 - Number(random.below(4) === 0)),
  // "mgr", "bldg": some of the consonants.
  sparse: (random, word) =>
    [...skeletonOf(word)]
      .filter((_, at, all) => at === 0 || at === all.length - 1 || random.below(5) < 3)
      .join(""),
};

/** @param {Random} random @param {string} word */
export function mistype(random, word) {
  const at = 1 + random.below(word.length - 1);
  const [head, tail] = [word.slice(0, at), word.slice(at + 1)];
  const vowel = isVowel(word[at]) ? pick(random, [..."aeiou"]) : word[at] + word[at];
  return pick(random, [
    head + tail,
    head + tail,
    head + vowel + tail,
    head + vowel + tail,
    head + pick(random, ALPHABET) + (random.below(2) ? word[at] : "") + tail,
    head + tail.slice(0, 1) + word[at] + tail.slice(1),
    word.replace(/(.)\1/, "$1"),
  ]);
}
