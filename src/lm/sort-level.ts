import { accumulate, allocateLevel, type NgramLevel } from "./ngrams.js";

/** The n-grams of one length in any order. A context is an entry of the level before. */
export interface LooseLevel {
  contexts: ArrayLike<number>;
  words: ArrayLike<number>;
  probabilities: ArrayLike<number>;
  /** Missing in the last level. */
  backoffs?: ArrayLike<number>;
}

/** A sort key holds a 24-bit word and an index below this, exactly, in a double. */
const INDEX_RANGE = 2 ** 29;

/** Sorts n-grams into a level. `entryOf` tells where each one went. */
export function sortLevel(
  loose: LooseLevel,
  contextCount: number,
): { level: NgramLevel; entryOf: Uint32Array } {
  const { contexts, words, probabilities, backoffs } = loose;
  const sizes = new Uint32Array(contextCount + 1);
  for (let index = 0; index < words.length; index++) sizes[contexts[index] + 1]++;
  const level = allocateLevel(accumulate(sizes), backoffs === undefined);
  const free = level.starts.slice();
  const keys = new Float64Array(words.length);
  for (let index = 0; index < words.length; index++) {
    keys[free[contexts[index]]++] = words[index] * INDEX_RANGE + index;
  }
  for (let context = 0; context < contextCount; context++) {
    if (free[context] - level.starts[context] > 1) keys.subarray(level.starts[context], free[context]).sort();
  }
  const entryOf = new Uint32Array(words.length);
  keys.forEach((key, entry) => {
    const word = Math.floor(key / INDEX_RANGE);
    const index = key - word * INDEX_RANGE;
    entryOf[index] = entry;
    level.words[entry] = word;
    level.probabilities[entry] = probabilities[index];
    if (backoffs) level.backoffs[entry] = backoffs[index];
  });
  return { level, entryOf };
}
