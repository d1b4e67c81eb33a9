import { SENTENCE_END } from "../model/word-ids.js";
import type { Random } from "../random.js";

const RANGE = 2 ** 32;
const COMMON_SHARE = 5e-4;

const sum = (values: Float64Array): number => values.reduce((total, value) => total + value, 0);

/**
 * The chance that a token is trained on: sqrt(t / f) + t / f for a word of frequency f, as in word2vec,
 * or 1 where the threshold t is 0. Sentence ends always stay, and words with no count never do.
 */
export function keepRates(counts: Float64Array, threshold: number): Float32Array {
  const total = sum(counts);
  const rates = Float32Array.from(counts, (count) => {
    if (count === 0) return 0;
    const ratio = (threshold * total) / count;
    return threshold === 0 ? 1 : Math.min(1, Math.sqrt(ratio) + ratio);
  });
  rates[SENTENCE_END] = 1;
  return rates;
}

/** The words that make up more than COMMON_SHARE of the corpus. */
export function commonWords(counts: Float64Array): Uint32Array {
  const least = COMMON_SHARE * sum(counts);
  return Uint32Array.from(counts.keys()).filter((word) => counts[word] > least);
}

/**
 * Walker's alias table, to draw words in proportion to their weights in constant time. Slot w holds
 * the chance, out of 2^32, that it gives w, and then the word that it gives otherwise.
 */
export function aliasTable(weights: Float64Array): Uint32Array {
  const mean = sum(weights) / weights.length;
  const shares = weights.map((weight) => weight / mean);
  const table = new Uint32Array(2 * weights.length);
  const light: number[] = [];
  const heavy: number[] = [];
  shares.forEach((share, word) => {
    table[2 * word + 1] = word;
    (share < 1 ? light : heavy).push(word);
  });
  while (light.length > 0 && heavy.length > 0) {
    const word = light.pop() as number;
    const donor = heavy.pop() as number;
    table[2 * word] = shares[word] * RANGE;
    table[2 * word + 1] = donor;
    shares[donor] -= 1 - shares[word];
    (shares[donor] < 1 ? light : heavy).push(donor);
  }
  return table;
}

export function drawWord(table: Uint32Array, random: Random): number {
  // The 64-bit product's high half picks a slot, and its low half picks between the slot's two words.
  const slots = table.length / 2;
  const draw = random.next();
  const low = Math.imul(draw, slots) >>> 0;
  const slot = Math.round((draw * slots - low) / RANGE) >>> 0;
  return low < table[2 * slot] ? slot : table[2 * slot + 1];
}
