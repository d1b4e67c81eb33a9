import { SENTENCE_START } from "../model/word-ids.js";
import { DROPPED } from "./ngram-counts.js";
import { Cursor, floatBits } from "./runs/cursor.js";
import type { Sorter } from "./runs/sorter.js";
import type { Records } from "./runs/spool.js";

/**
 * Both smoothings are P(w | h) = (c(hw) - discount) / (c(h) + prior) + backoff(h) P(w | h less its first word),
 * where backoff(h) is the mass that the first term leaves. Kneser-Ney has no prior; additive has no discounts.
 */
export interface Smoothing {
  prior: number;
  /** For counts of 1, 2, and 3 or more. */
  discounts: readonly number[];
}

/** The floats that follow a smoothed n-gram's words. */
export enum Smoothed {
  Probability,
  /** P(w | h less its first word). */
  Shorter,
  ContextBackoff,
}
export const SMOOTHED_FIELDS = 3;

const FALLBACK_DISCOUNTS = [0.5, 1, 1.5];

/** Chen and Goodman's D(k) = k - (k + 1) Y n(k + 1) / n(k), or fixed values where the counts give none. */
export function kneserNey(tallied: Float64Array): Smoothing {
  const y = tallied[0] / (tallied[0] + 2 * tallied[1]);
  const discounts = [1, 2, 3].map((count) => count - ((count + 1) * y * tallied[count]) / tallied[count - 1]);
  return {
    prior: 0,
    discounts: discounts.every((discount) => discount > 0) ? discounts : FALLBACK_DISCOUNTS,
  };
}

export function additive(prior: number): Smoothing {
  return { prior, discounts: [0, 0, 0] };
}

function discounted(count: number, { discounts }: Smoothing): number {
  return count === 0 ? 0 : count - discounts[Math.min(count, 3) - 1];
}

/** Each word's probability, by id. Unigrams back off to an even share for all `words` but `<s>`. */
export function smoothUnigrams(words: Uint32Array, counts: Float64Array, smoothing: Smoothing): Float64Array {
  const total = counts.reduce((sum, count) => sum + count, smoothing.prior);
  const kept = words.reduce((sum, word) => sum + discounted(counts[word], smoothing), 0);
  const evenShare = (total - kept) / (words.length - 1);
  const probabilities = new Float64Array(counts.length);
  for (const word of words) probabilities[word] = (discounted(counts[word], smoothing) + evenShare) / total;
  probabilities[SENTENCE_START] = 0;
  return probabilities;
}

/**
 * Smooths what `countRows` wrote. `smoothings` and `levels` start with the bigrams too, and `levels` get each
 * n-gram's words, in the order of the text, and then the Smoothed fields.
 */
export function smoothLevels(
  counted: readonly Records[],
  smoothings: readonly Smoothing[],
  unigrams: Float64Array,
  levels: readonly Sorter[],
): void {
  const cursors = counted.map((level) => new Cursor(level));
  // By word id, after the present context of each length. A word that follows a context follows its suffixes.
  const probabilities = [unigrams, ...counted.map(() => new Float64Array(unigrams.length))];
  const [words, counts] = [new Uint32Array(unigrams.length), new Uint32Array(unigrams.length)];
  const context = new Uint32Array(counted.length);
  const record = new Uint32Array(counted.length + 1 + SMOOTHED_FIELDS);

  const smoothContext = (length: number): void => {
    const cursor = cursors[length - 1];
    const smoothing = smoothings[length - 1];
    context[length - 1] = cursor.field(length - 1);
    let size = 0;
    let total = smoothing.prior;
    let kept = 0;
    for (; cursor.startsWith(context, length); cursor.next()) {
      total += cursor.field(length + 1);
      if (cursor.field(length) === DROPPED) continue;
      words[size] = cursor.field(length);
      counts[size] = cursor.field(length + 1);
      kept += discounted(counts[size++], smoothing);
    }
    const backoff = (total - kept) / total;
    for (let back = 0; back < length; back++) record[length - 1 - back] = context[back];
    record[length + 1 + Smoothed.ContextBackoff] = floatBits(backoff);
    for (let index = 0; index < size; index++) {
      const shorter = probabilities[length - 1][words[index]];
      const probability = discounted(counts[index], smoothing) / total + backoff * shorter;
      probabilities[length][words[index]] = probability;
      record[length] = words[index];
      record[length + 1 + Smoothed.Probability] = floatBits(probability);
      record[length + 1 + Smoothed.Shorter] = floatBits(shorter);
      levels[length - 1].push(record);
    }
    while (length < cursors.length && cursors[length].startsWith(context, length)) smoothContext(length + 1);
  };

  while (!cursors[0].isDone) smoothContext(1);
}
