import type { LanguageModel } from "../../lm/language-model.js";
import { toNats } from "../../model/cost.js";
import { SENTENCE_END, SENTENCE_START, type TokenBlocks, UNKNOWN } from "../../model/word-ids.js";
import { forEachSentence } from "../corpus/blocks.js";
import { FIRST_WORD } from "../corpus/corpus.js";
import { type Candidate, phraseOf, type Study } from "./study.js";

/** Two words before a use, and two after. */
const WIDTH = 4;
const MAX_GAIN = 5;
const EM_ROUNDS = 12;
/** Uses that every word is taken to have had in its own sense, so that a few prove little. */
const OWN_USES = 2;

const samplesFor = (uses: number): number => Math.min(uses, Math.ceil(4 * Math.sqrt(uses)), 600);

/** Evenly spaced uses of each source, as runs of WIDTH ids. */
function sampleContexts(
  { corpus }: Study,
  sources: Iterable<number>,
  standIn: Uint32Array,
): Map<number, number[]> {
  const samples = new Map<number, number[]>();
  const step = new Float64Array(corpus.words.length);
  for (const source of sources) {
    samples.set(source, []);
    step[source] = samplesFor(corpus.usage[source].noisy) / corpus.usage[source].noisy;
  }
  const due = new Float64Array(step.length);
  forEachSentence(corpus.noisy, (block, start, end) => {
    const at = (index: number): number =>
      index < start ? SENTENCE_START : standIn[block[Math.min(index, end)]];
    for (let index = start; index < end; index++) {
      const id = block[index];
      due[id] += step[id];
      if (due[id] <= 0) continue;
      due[id]--;
      samples.get(id)?.push(at(index - 2), at(index - 1), at(index + 1), at(index + 2));
    }
  });
  return samples;
}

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

/**
 * Sets each candidate's `share`, by putting its target into the source's own contexts. It
 * rests on P(context | word) = P(word in context) / P(word), so a common word has no head start.
 */
export function measureShares(
  study: Study,
  candidates: ReadonlyMap<number, readonly Candidate[]>,
  lm: LanguageModel,
  rarity: Float64Array,
  standIn: Uint32Array,
): void {
  for (const [source, contexts] of sampleContexts(study, candidates.keys(), standIn)) {
    const group = candidates.get(source) as Candidate[];
    const affinity = affinitiesIn(contexts, lm, rarity);
    const own = affinity([source]);
    const gains = group.map(({ target }) =>
      affinity(phraseOf(study, target)?.ids ?? [target]).map((value, use) =>
        Math.max(-MAX_GAIN, Math.min(MAX_GAIN, value - own[use])),
      ),
    );
    const shares = fitShares([own.map(() => 1), ...gains.map((gain) => gain.map(Math.exp))]);
    group.forEach((candidate, index) => {
      candidate.share = shares[index + 1];
    });
  }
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

/** For each word, ln(how much more often than average the other words of its lines are shorthand). */
export function measureInformality(text: TokenBlocks, isShorthand: Uint8Array): Float64Array {
  const company = new Float64Array(isShorthand.length);
  const shorthand = new Float64Array(isShorthand.length);
  forEachSentence(text, (block, start, end) => {
    let words = 0;
    let found = 0;
    for (let index = start; index < end; index++) {
      words += Number(block[index] >= FIRST_WORD);
      found += isShorthand[block[index]];
    }
    for (let index = start; index < end; index++) {
      company[block[index]] += Math.max(0, words - 1);
      shorthand[block[index]] += found - isShorthand[block[index]];
    }
  });
  const sum = (values: Float64Array): number => values.reduce((total, value) => total + value, 0);
  const average = sum(shorthand) / (sum(company) || 1);
  return company.map((words, id) => Math.log((shorthand[id] + 2) / (average * words + 2)));
}
