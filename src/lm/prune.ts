import { SENTENCE_END, SENTENCE_START } from "../model/word-ids.js";
import {
  accumulate,
  allocateLevel,
  countNgrams,
  forEachNgram,
  NextWord,
  type NgramLevel,
  type Ngrams,
  normalizeBackoffs,
} from "./ngrams.js";

/** Keeps the unigrams, and as many of the n-grams whose loss would cost the most as fit in `maxNgrams`. */
export function pruneNgrams(ngrams: Ngrams, maxNgrams: number, occurrences: Float64Array): Ngrams {
  const excess = countNgrams(ngrams) - maxNgrams;
  if (excess <= 0 || ngrams.levels.length === 1) return ngrams;
  const losses = lossesByLevel(ngrams, occurrences);
  const threshold = smallest(losses.slice(1), excess);
  const [unigrams] = ngrams.levels;
  const levels: NgramLevel[] = [{ ...unigrams, backoffs: unigrams.backoffs.slice() }];
  let contexts: Uint32Array = unigrams.words.map((_, entry) => entry);
  for (let depth = 1; depth < ngrams.levels.length; depth++) {
    const { starts, words, probabilities } = ngrams.levels[depth];
    const kept = new Uint32Array(words.length);
    const sizes = new Uint32Array(contexts.length + 1);
    let size = 0;
    contexts.forEach((context, index) => {
      for (let entry = starts[context]; entry < starts[context + 1]; entry++) {
        if (losses[depth][entry] <= threshold) continue;
        kept[size++] = entry;
        sizes[index + 1]++;
      }
    });
    const level = allocateLevel(accumulate(sizes), depth === ngrams.levels.length - 1);
    contexts = kept.subarray(0, size);
    contexts.forEach((entry, index) => {
      level.words[index] = words[entry];
      level.probabilities[index] = probabilities[entry];
    });
    levels.push(level);
  }
  const pruned = { vocabularySize: ngrams.vocabularySize, levels };
  normalizeBackoffs(pruned);
  return pruned;
}

/**
 * The relative entropy that dropping each n-gram hw would add: count(h) (p ln(p / q) - p + q), where p is its
 * probability and q what backing off would give. A context is worth at least as much as all that extends it.
 */
function lossesByLevel(ngrams: Ngrams, occurrences: Float64Array): Float32Array[] {
  const { levels } = ngrams;
  const shorter = new NextWord(ngrams);
  const losses = levels.map((level) => new Float32Array(level.words.length));
  // Kneser-Ney's unigrams are not frequencies, so the chain rule starts from real counts.
  let counts = Float32Array.from(
    levels[0].words,
    (word) => occurrences[word === SENTENCE_START ? SENTENCE_END : word],
  );
  for (let depth = 1; depth < levels.length; depth++) {
    const { starts, words, probabilities, backoffs } = levels[depth];
    const nextCounts = new Float32Array(backoffs.length);
    forEachNgram(levels, depth, (history, context) => {
      shorter.after(history, 1);
      for (let entry = starts[context]; entry < starts[context + 1]; entry++) {
        const p = probabilities[entry];
        const q = levels[depth - 1].backoffs[context] * shorter.probability(words[entry]);
        losses[depth][entry] = counts[context] * Math.max(0, p * Math.log(p / q) - p + q);
        if (entry < nextCounts.length) nextCounts[entry] = counts[context] * p;
      }
    });
    counts = nextCounts;
  }
  for (let depth = levels.length - 1; depth > 1; depth--)
    raiseContexts(levels[depth], losses[depth], losses[depth - 1]);
  return losses;
}

function raiseContexts({ starts }: NgramLevel, losses: Float32Array, contextLosses: Float32Array): void {
  for (let context = 0; context < contextLosses.length; context++) {
    for (let entry = starts[context]; entry < starts[context + 1]; entry++) {
      contextLosses[context] = Math.max(contextLosses[context], losses[entry]);
    }
  }
}

/** The `rank`-th smallest of values that are not negative, whose bits therefore sort as they do. */
function smallest(arrays: Float32Array[], rank: number): number {
  let found = 0;
  let left = rank;
  for (const shift of [16, 0]) {
    const histogram = new Uint32Array(2 ** 16);
    for (const array of arrays) {
      const bits = new Uint32Array(array.buffer);
      for (let index = 0; index < bits.length; index++) {
        if (shift > 0 || bits[index] >>> 16 === found >>> 16) histogram[(bits[index] >>> shift) & 0xffff]++;
      }
    }
    let digit = 0;
    while (digit < histogram.length && left > histogram[digit]) left -= histogram[digit++];
    if (digit === histogram.length) return Infinity;
    found |= digit << shift;
  }
  return new Float32Array(Uint32Array.of(found).buffer)[0];
}
