import { UNKNOWN } from "../model/word-ids.js";

export const MAX_ORDER = 5;

/** The n-grams of one length, sorted by context and then by word. */
export interface NgramLevel {
  /**
   * The n-grams that extend entry `i` of the level before are `starts[i]` up to `starts[i + 1]`.
   * Unigrams extend one empty context.
   */
  starts: Uint32Array;
  /** Each n-gram's last word. */
  words: Uint32Array;
  /** P(last word | the words before it). */
  probabilities: Float32Array;
  /** What multiplies the shorter context's probability for a word not listed after this n-gram. Empty in the last level. */
  backoffs: Float32Array;
}

/** A back-off model as a trie. `levels[0]` holds the unigrams, the reserved words among them. */
export interface Ngrams {
  vocabularySize: number;
  levels: NgramLevel[];
}

export const ABSENT = -1;

export function countNgrams(ngrams: Ngrams): number {
  return ngrams.levels.reduce((count, level) => count + level.words.length, 0);
}

/** A level with room for the n-grams that `starts` announces, and neutral back-off weights. */
export function allocateLevel(starts: Uint32Array, isLast: boolean): NgramLevel {
  const size = starts[starts.length - 1];
  return {
    starts,
    words: new Uint32Array(size),
    probabilities: new Float32Array(size),
    backoffs: new Float32Array(isLast ? 0 : size).fill(1),
  };
}

/** Turns the size of each group `i`, held at `i + 1`, into the groups' starts. */
export function accumulate(sizes: Uint32Array): Uint32Array {
  for (let index = 1; index < sizes.length; index++) sizes[index] += sizes[index - 1];
  return sizes;
}

/** The entry of `level` that extends `context` by `word`, or ABSENT. */
function findChild({ starts, words }: NgramLevel, context: number, word: number): number {
  let low = starts[context];
  let high = starts[context + 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (words[middle] === word) return middle;
    if (words[middle] < word) low = middle + 1;
    else high = middle;
  }
  return ABSENT;
}

/** Visits the n-grams of one length in order. `words` is reused between calls. */
export function forEachNgram(
  levels: NgramLevel[],
  length: number,
  visit: (words: Uint32Array, entry: number) => void,
): void {
  const words = new Uint32Array(length);
  const descend = (depth: number, entry: number): void => {
    if (depth === length) {
      visit(words, entry);
      return;
    }
    const level = levels[depth];
    for (let child = level.starts[entry]; child < level.starts[entry + 1]; child++) {
      words[depth] = level.words[child];
      descend(depth + 1, child);
    }
  };
  descend(0, 0);
}

/** The distribution of the next word after a history, read straight from the trie. */
export class NextWord {
  /** Each word's unigram entry. A word that the model lacks has that of `<unk>`. */
  private readonly unigrams: Uint32Array;
  /** The entry of the history's last `i` words. */
  private readonly contexts = new Int32Array(MAX_ORDER);
  private readonly levels: NgramLevel[];
  private length = 0;

  constructor({ levels, vocabularySize }: Ngrams) {
    this.levels = levels;
    this.unigrams = new Uint32Array(vocabularySize);
    levels[0].words.forEach((word, entry) => {
      this.unigrams[word] = entry;
    });
  }

  knows(word: number): boolean {
    return word < this.unigrams.length && this.unigrams[word] !== UNKNOWN;
  }

  /** Sets the history to `words`, less the first `skip`. */
  after(words: ArrayLike<number>, skip = 0): void {
    this.length = Math.min(words.length - skip, this.levels.length - 1);
    for (let length = 1; length <= this.length; length++) {
      const first = words.length - length;
      let entry = this.unigrams[this.known(words[first])];
      for (let depth = 1; depth < length && entry !== ABSENT; depth++) {
        entry = findChild(this.levels[depth], entry, this.known(words[first + depth]));
      }
      this.contexts[length] = entry;
    }
  }

  probability(word: number): number {
    const known = this.known(word);
    let weight = 1;
    for (let length = this.length; length > 0; length--) {
      const context = this.contexts[length];
      if (context === ABSENT) continue;
      const entry = findChild(this.levels[length], context, known);
      if (entry !== ABSENT) return weight * this.levels[length].probabilities[entry];
      weight *= this.levels[length - 1].backoffs[context];
    }
    return weight * this.levels[0].probabilities[this.unigrams[known]];
  }

  private known(word: number): number {
    return this.knows(word) ? word : UNKNOWN;
  }
}

/** Below this, what is left of a sum of single-precision probabilities is rounding error. */
const LEAST_MASS = 1e-7;

/** Sets each back-off weight so that the probabilities after its context sum to 1. */
export function normalizeBackoffs(ngrams: Ngrams): void {
  const shorter = new NextWord(ngrams);
  // All but <s>.
  const predictable = ngrams.levels[0].words.length - 1;
  for (let length = 1; length < ngrams.levels.length; length++) {
    const { starts, words, probabilities } = ngrams.levels[length];
    const { backoffs } = ngrams.levels[length - 1];
    forEachNgram(ngrams.levels, length, (history, context) => {
      let left = 1;
      let leftInShorter = 1;
      if (starts[context] < starts[context + 1]) shorter.after(history, 1);
      for (let entry = starts[context]; entry < starts[context + 1]; entry++) {
        left -= probabilities[entry];
        leftInShorter -= shorter.probability(words[entry]);
      }
      const hasOthers = starts[context + 1] - starts[context] < predictable;
      backoffs[context] = hasOthers ? Math.max(left, LEAST_MASS) / Math.max(leftInShorter, LEAST_MASS) : 1;
      if (hasOthers || left === 1) return;
      // No word backs off to take up what is left, so the listed ones share it.
      for (let entry = starts[context]; entry < starts[context + 1]; entry++)
        probabilities[entry] /= 1 - left;
    });
  }
}

/**
 * Scales each context's listed probabilities so that, with its back-off weight, they sum to 1. Quantizing
 * leaves them a little off, and pruning or mixing would take that error for mass that the context lacks.
 */
export function normalizeProbabilities(ngrams: Ngrams): Ngrams {
  const shorter = new NextWord(ngrams);
  ngrams.levels.forEach(({ starts, words, probabilities }, length) => {
    const scale = (context: number, wanted: number): void => {
      const listed = probabilities.subarray(starts[context], starts[context + 1]);
      const factor = Math.max(wanted, LEAST_MASS) / listed.reduce((sum, probability) => sum + probability, 0);
      for (let entry = 0; entry < listed.length; entry++) listed[entry] *= factor;
    };
    if (length === 0) scale(0, 1);
    else
      forEachNgram(ngrams.levels, length, (history, context) => {
        if (starts[context] === starts[context + 1]) return;
        shorter.after(history, 1);
        let leftInShorter = 1;
        for (let entry = starts[context]; entry < starts[context + 1]; entry++)
          leftInShorter -= shorter.probability(words[entry]);
        scale(context, 1 - ngrams.levels[length - 1].backoffs[context] * leftInShorter);
      });
  });
  return ngrams;
}
