import { SENTENCE_START } from "../model/word-ids.js";
import { PairIndex } from "./pair-index.js";

/** One partition's n-grams of one length. */
export class CountedLevel {
  /** Pairs of (the context less its first word, in the level before; that first word). */
  readonly contexts = new PairIndex();
  /** Pairs of (context, word). */
  readonly ngrams = new PairIndex();
  readonly occurrences: number[] = [];
  /** Kneser-Ney's count: the distinct words seen before it, or its occurrences if none can come before. */
  readonly adjusted: number[] = [];
  /** The n-gram less its first word: an entry of the level before, or a word id for a bigram. */
  readonly suffixes: number[] = [];
}

/** Counts the rows of a partition (see partitions.ts). The result starts with the bigrams. */
export function countRows(rows: Uint32Array, order: number): CountedLevel[] {
  const levels = Array.from({ length: order - 1 }, () => new CountedLevel());
  for (let row = 0; row < rows.length; row += order) {
    let context = 0;
    let suffix = rows[row];
    for (let back = 1; back < order; back++) {
      const level = levels[back - 1];
      context = level.contexts.intern(context, rows[row + back]);
      const ngram = level.ngrams.intern(context, rows[row]);
      if (ngram === level.suffixes.length) {
        level.occurrences.push(0);
        level.adjusted.push(0);
        level.suffixes.push(suffix);
        if (back > 1) levels[back - 2].adjusted[suffix]++;
      }
      level.occurrences[ngram]++;
      suffix = ngram;
      if (back === order - 1 || rows[row + back] === SENTENCE_START) {
        level.adjusted[ngram]++;
        break;
      }
    }
  }
  return levels;
}

/** Discounts depend on how many n-grams have an adjusted count of 1, 2, 3 and 4. */
export const TALLIED_COUNTS = 4;

/** What Kneser-Ney must know of every partition before it can smooth any. */
export interface Survey {
  /** For each level from the bigrams up, a tally. */
  tallies: Uint32Array[];
  /** The last word of each distinct bigram. */
  continuations: Uint32Array;
}

export function tally(counts: Iterable<number>): Uint32Array {
  const tallied = new Uint32Array(TALLIED_COUNTS);
  for (const count of counts) if (count >= 1 && count <= TALLIED_COUNTS) tallied[count - 1]++;
  return tallied;
}

export function survey(levels: CountedLevel[]): Survey {
  return {
    tallies: levels.map((level) => tally(level.adjusted)),
    continuations: Uint32Array.from(levels[0].suffixes),
  };
}
