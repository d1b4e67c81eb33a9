import type { LanguageModel } from "../../lm/language-model.js";
import { toNats } from "../../model/cost.js";
import { SENTENCE_END, SENTENCE_START, UNKNOWN } from "../../model/word-ids.js";

/** Two words before a use, and two after. */
const WIDTH = 4;
const EM_ROUNDS = 12;
/** Uses that every word is taken to have had in its own sense, so that a few prove little. */
const OWN_USES = 2;

/** The mixture weights, of keeping and of each candidate, under which the contexts are likeliest. */
export function fitShares(likelihoods: readonly Float64Array[], ownUses = OWN_USES): number[] {
  const uses = likelihoods[0].length;
  let shares = likelihoods.map(() => 1 / likelihoods.length);
  for (let round = 0; round < EM_ROUNDS; round++) {
    const credit = likelihoods.map((_, index): number => (index === 0 ? ownUses : 0));
    for (let use = 0; use < uses; use++) {
      let total = 0;
      for (let index = 0; index < shares.length; index++) total += shares[index] * likelihoods[index][use];
      for (let index = 0; index < shares.length; index++)
        credit[index] += (shares[index] * likelihoods[index][use]) / total;
    }
    shares = credit.map((value) => value / (uses + ownUses));
  }
  return shares;
}

/** For some words, ln P(context | words) in each of the contexts, which are runs of WIDTH ids, but for a constant. */
export function affinitiesIn(
  contexts: readonly number[],
  lm: LanguageModel,
  rarity: Float64Array,
): (words: readonly number[]) => Float64Array {
  const uses = contexts.length / WIDTH;
  const states = Array.from({ length: uses }, (_, use) =>
    stateAfter(lm, contexts[use * WIDTH], contexts[use * WIDTH + 1]),
  );
  return (words: readonly number[]): Float64Array => {
    const alone = words.reduce((sum, word) => sum + rarity[lm.knows(word) ? word : UNKNOWN], 0);
    const phrase = cohesion(lm, words, rarity);
    return Float64Array.from(
      states,
      (state, use) =>
        alone - phrase - costIn(lm, state, words, contexts[use * WIDTH + 2], contexts[use * WIDTH + 3]),
    );
  };
}

/** ln(how much likelier the words are together than apart). */
export function cohesion(lm: LanguageModel, words: readonly number[], rarity: Float64Array): number {
  let state = lm.empty;
  let gain = 0;
  words.forEach((word, index) => {
    const cost = toNats(lm.cost(state, word));
    state = lm.next;
    if (index > 0) gain += rarity[word] - cost;
  });
  return gain;
}

export function stateAfter(lm: LanguageModel, farther: number, nearer: number): number {
  if (nearer === SENTENCE_START) return lm.start;
  if (farther !== SENTENCE_START) lm.cost(lm.empty, farther);
  lm.cost(farther === SENTENCE_START ? lm.start : lm.next, nearer);
  return lm.next;
}

export function costIn(
  lm: LanguageModel,
  state: number,
  words: readonly number[],
  nearer: number,
  farther: number,
): number {
  let cost = lm.cost(state, words[0]);
  for (let index = 1; index < words.length; index++) cost += lm.cost(lm.next, words[index]);
  cost += lm.cost(lm.next, nearer);
  return toNats(nearer === SENTENCE_END ? cost : cost + lm.cost(lm.next, farther));
}
