import { invalidArgument } from "../errors.js";
import { SENTENCE_END, SENTENCE_START, type TokenBlocks, UNKNOWN } from "../model/word-ids.js";
import { forEachNgram, MAX_ORDER, NextWord, type Ngrams, normalizeBackoffs } from "./ngrams.js";
import { TrieBuilder } from "./trie-builder.js";

/** One weight needs no more held-out text than this. */
const MAX_FITTING_TOKENS = 200_000;
const BISECTIONS = 20;

/**
 * A model widened to another's vocabulary, so that both are distributions over the same words. It shares its
 * `<unk>` among the words that it lacks, and the truly unknown, as the other's unigrams do.
 */
class Widened extends NextWord {
  private readonly shares: Float64Array;

  constructor(own: Ngrams, other: Ngrams) {
    super(own);
    const { words, probabilities } = other.levels[0];
    const shares = new Float64Array(other.vocabularySize);
    words.forEach((word, entry) => {
      if (!this.knows(word)) shares[word] = Math.max(probabilities[entry], Number.EPSILON);
    });
    const total = shares.reduce((sum, share) => sum + share);
    this.shares = shares.map((share) => share / total);
  }

  override probability(word: number): number {
    return super.probability(word) * (this.knows(word) ? 1 : this.shares[word] || this.shares[UNKNOWN]);
  }
}

/** The weight of `first`, from 0 to 1, under which its mixture with `second` makes the text likeliest. */
export function fitInterpolationWeight(first: Ngrams, second: Ngrams, heldOut: TokenBlocks): number {
  const [a, b] = [new Widened(first, second), new Widened(second, first)];
  const pairs: [number, number][] = [];
  let history = [SENTENCE_START];
  for (const block of heldOut) {
    for (const word of block.subarray(0, MAX_FITTING_TOKENS - pairs.length)) {
      a.after(history);
      b.after(history);
      pairs.push([a.probability(word), b.probability(word)]);
      history = word === SENTENCE_END ? [SENTENCE_START] : [...history.slice(2 - MAX_ORDER), word];
    }
    if (pairs.length === MAX_FITTING_TOKENS) break;
  }
  // The log likelihood is concave in the weight, so the sign of its slope says which way to go.
  let weight = 0.5;
  for (let round = 0; round < BISECTIONS; round++) {
    let slope = 0;
    for (const [p, q] of pairs) if (p !== q) slope += (p - q) / (weight * p + (1 - weight) * q);
    weight += Math.sign(slope) / 2 ** (round + 2);
  }
  return weight;
}

/**
 * One back-off model for `weight` x `domain` + (1 - `weight`) x `general`, which share their word ids. The
 * mixture is exact for each n-gram that either lists, and the rest back off with weights that make sums of 1.
 */
export function interpolateNgrams(domain: Ngrams, general: Ngrams, weight: number): Ngrams {
  if (!(weight >= 0 && weight <= 1)) throw invalidArgument("weight", "a number from 0 to 1", weight);
  const builder = new TrieBuilder(Math.max(domain.levels.length, general.levels.length));
  for (const { levels } of [general, domain]) {
    for (let length = 1; length <= levels.length; length++) {
      forEachNgram(levels, length, (words) => builder.add(words, 0));
    }
  }
  const mixed = builder.build(Math.max(domain.vocabularySize, general.vocabularySize));
  const [a, b] = [new Widened(domain, general), new Widened(general, domain)];
  mixed.levels.forEach(({ starts, words, probabilities }, length) => {
    forEachNgram(mixed.levels, length, (history, context) => {
      if (starts[context] === starts[context + 1]) return;
      a.after(history);
      b.after(history);
      for (let entry = starts[context]; entry < starts[context + 1]; entry++) {
        probabilities[entry] =
          weight * a.probability(words[entry]) + (1 - weight) * b.probability(words[entry]);
      }
    });
  });
  normalizeBackoffs(mixed);
  return mixed;
}
