import type { CountedLevel } from "./ngram-counts.js";
import { accumulate } from "./ngrams.js";

/**
 * Both smoothings are P(w | h) = (c(hw) - discount) / (c(h) + prior) + backoff(h) P(w | h less its first word),
 * where backoff(h) is the mass that the first term leaves. Kneser-Ney has no prior; additive has no discounts.
 */
export interface Smoothing {
  /** Whether c is Kneser-Ney's adjusted count, and not the number of occurrences. */
  adjusted: boolean;
  prior: number;
  /** For counts of 1, 2, and 3 or more. */
  discounts: Float64Array;
  /** An n-gram that occurs less often is dropped, and its mass goes to the back-off weight. */
  minCount: number;
}

/** A partition's share of one level: the contexts that keep an n-gram, each with its words in order. */
export interface SmoothedLevel {
  /** The words of each context, end to end. */
  contexts: Uint32Array;
  backoffs: Float32Array;
  starts: Uint32Array;
  words: Uint32Array;
  probabilities: Float32Array;
}

export function discounted(count: number, { discounts }: Smoothing): number {
  return count === 0 ? 0 : count - discounts[Math.min(count, 3) - 1];
}

/** `smoothings` has one entry for each of `levels`, and `unigrams` each word's probability. */
export function smooth(
  levels: CountedLevel[],
  smoothings: Smoothing[],
  unigrams: Float64Array,
): SmoothedLevel[] {
  let shorter = unigrams;
  return levels.map((level, depth) => {
    const smoothing = smoothings[depth];
    const counts = smoothing.adjusted ? level.adjusted : level.occurrences;
    const contextOf = level.ngrams.firsts;
    const totals = new Float64Array(level.contexts.size).fill(smoothing.prior);
    const keptMass = new Float64Array(level.contexts.size);
    const kept: number[] = [];
    counts.forEach((count, ngram) => {
      totals[contextOf[ngram]] += count;
      if (level.occurrences[ngram] < smoothing.minCount) return;
      keptMass[contextOf[ngram]] += discounted(count, smoothing);
      kept.push(ngram);
    });
    const backoffs = totals.map((total, context) => (total - keptMass[context]) / total);
    const probabilities = new Float64Array(counts.length);
    for (const ngram of kept) {
      const context = contextOf[ngram];
      probabilities[ngram] =
        discounted(counts[ngram], smoothing) / totals[context] +
        backoffs[context] * shorter[level.suffixes[ngram]];
    }
    shorter = probabilities;
    return groupByContext(levels, depth, kept, probabilities, backoffs);
  });
}

function groupByContext(
  levels: CountedLevel[],
  depth: number,
  kept: number[],
  probabilities: Float64Array,
  backoffs: Float64Array,
): SmoothedLevel {
  const { firsts: contextOf, seconds: wordOf } = levels[depth].ngrams;
  kept.sort((a, b) => contextOf[a] - contextOf[b] || wordOf[a] - wordOf[b]);
  const contexts: number[] = [];
  const sizes = [0];
  for (const ngram of kept) {
    if (contexts.at(-1) !== contextOf[ngram]) {
      contexts.push(contextOf[ngram]);
      sizes.push(0);
    }
    sizes[contexts.length]++;
  }
  const contextWords: number[] = [];
  for (let context of contexts) {
    for (let level = depth; level >= 0; level--) {
      contextWords.push(levels[level].contexts.seconds[context]);
      context = levels[level].contexts.firsts[context];
    }
  }
  return {
    contexts: new Uint32Array(contextWords),
    backoffs: new Float32Array(contexts.map((context) => backoffs[context])),
    starts: accumulate(new Uint32Array(sizes)),
    words: new Uint32Array(kept.map((ngram) => wordOf[ngram])),
    probabilities: new Float32Array(kept.map((ngram) => probabilities[ngram])),
  };
}
