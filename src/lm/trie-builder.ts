import { forEachNgram, NextWord, type NgramLevel, type Ngrams } from "./ngrams.js";
import { PairIndex } from "./pair-index.js";
import { sortLevel } from "./sort-level.js";

interface GrowingLevel {
  /** Pairs of (context, word). */
  ngrams: PairIndex;
  /** NaN for an n-gram that is there only as the context of another. */
  probabilities: number[];
  backoffs: number[];
}

/** Gathers n-grams in any order. Every word, and each reserved one, must also be added as a unigram. */
export class TrieBuilder {
  private readonly levels: GrowingLevel[];

  constructor(order: number) {
    this.levels = Array.from({ length: order }, () => ({
      ngrams: new PairIndex(),
      probabilities: [],
      backoffs: [],
    }));
  }

  /** Returns false, and changes nothing, if the n-gram has been added before. */
  add(words: ArrayLike<number>, probability: number, backoff = 1): boolean {
    let entry = 0;
    for (let depth = 0; depth < words.length; depth++) {
      const level = this.levels[depth];
      entry = level.ngrams.intern(entry, words[depth]);
      if (entry < level.backoffs.length) continue;
      level.probabilities.push(Number.NaN);
      level.backoffs.push(1);
    }
    const { probabilities, backoffs } = this.levels[words.length - 1];
    if (!Number.isNaN(probabilities[entry])) return false;
    probabilities[entry] = probability;
    backoffs[entry] = backoff;
    return true;
  }

  build(vocabularySize: number): Ngrams {
    const levels: NgramLevel[] = [];
    let entryOfContext: Uint32Array = Uint32Array.of(0);
    this.levels.forEach(({ ngrams, probabilities, backoffs }, depth) => {
      const { level, entryOf } = sortLevel(
        {
          contexts: ngrams.firsts.subarray(0, ngrams.size).map((context) => entryOfContext[context]),
          words: ngrams.seconds.subarray(0, ngrams.size),
          probabilities,
          backoffs: depth === this.levels.length - 1 ? undefined : backoffs,
        },
        entryOfContext.length,
      );
      if (depth > 0 && level.probabilities.includes(Number.NaN))
        fillBlanks({ vocabularySize, levels }, level);
      levels.push(level);
      entryOfContext = entryOf;
    });
    return { vocabularySize, levels };
  }
}

/** Some toolkits prune an n-gram that is still the context of another. It gets what backing off gives. */
function fillBlanks(shorter: Ngrams, { starts, words, probabilities }: NgramLevel): void {
  const nextWord = new NextWord(shorter);
  const { backoffs } = shorter.levels[shorter.levels.length - 1];
  forEachNgram(shorter.levels, shorter.levels.length, (history, context) => {
    for (let entry = starts[context]; entry < starts[context + 1]; entry++) {
      if (!Number.isNaN(probabilities[entry])) continue;
      nextWord.after(history, 1);
      probabilities[entry] = Math.min(1, backoffs[context] * nextWord.probability(words[entry]));
    }
  });
}
