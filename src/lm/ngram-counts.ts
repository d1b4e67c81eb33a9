import { SENTENCE_END, SENTENCE_START } from "../model/word-ids.js";
import { Cursor } from "./runs/cursor.js";
import { MAX_COUNT } from "./runs/sort-records.js";
import type { Sorter } from "./runs/sorter.js";
import type { Records, Spool } from "./runs/spool.js";

/** Discounts depend on how many n-grams have an adjusted count of 1, 2, 3 and 4. */
const TALLIED_COUNTS = 4;
/** Stands for all the words that follow a context too seldom to be kept. */
export const DROPPED = 2 ** 32 - 1;

/**
 * Adds a row for each position: the `order - 1` words before it, nearest first, its own word, and a count of 1.
 * Once sorted, rows that share a context of any length are neighbours.
 */
export function addRows(block: Uint32Array, order: number, rows: Sorter): void {
  const row = new Uint32Array(order + 1).fill(1, order);
  for (let position = 0, sentence = 0; position < block.length; position++) {
    for (let back = 1; back < order; back++)
      row[back - 1] = position - back >= sentence ? block[position - back] : SENTENCE_START;
    row[order - 1] = block[position];
    rows.push(row);
    if (block[position] === SENTENCE_END) sentence = position + 1;
  }
}

/** The words that follow one context. There are no more than the vocabulary has, however large the corpus. */
class Successors {
  size = 0;
  readonly words: Uint32Array;
  /** These two are by word id. */
  readonly occurrences: Float64Array;
  /** Kneser-Ney's count: the distinct words seen before the n-gram, or its occurrences if none can come before. */
  readonly adjusted: Float64Array;

  constructor(vocabularySize: number) {
    this.words = new Uint32Array(vocabularySize);
    this.occurrences = new Float64Array(vocabularySize);
    this.adjusted = new Float64Array(vocabularySize);
  }

  add(word: number, occurrences: number, adjusted: number): void {
    if (this.occurrences[word] === 0) this.words[this.size++] = word;
    this.occurrences[word] += occurrences;
    this.adjusted[word] += adjusted;
  }
}

export interface CountingOptions {
  vocabularySize: number;
  /** Whether the counts to write are the adjusted ones. */
  adjusted: boolean;
  /** From the unigrams up: an n-gram that occurs less often is dropped. */
  minCounts: readonly number[];
}

/** What Kneser-Ney must know of all n-grams before it can smooth any. */
export interface Survey {
  /** From the unigrams up, how many n-grams have each adjusted count from 1 to TALLIED_COUNTS. */
  tallies: Float64Array[];
  /** Each word's adjusted count. */
  continuations: Float64Array;
}

export function tally(counts: Iterable<number>): Float64Array {
  const tallied = new Float64Array(TALLIED_COUNTS);
  for (const count of counts) if (count >= 1 && count <= TALLIED_COUNTS) tallied[count - 1]++;
  return tallied;
}

/**
 * Counts the n-grams of sorted rows into `levels`, which start with the bigrams. A record is a context, nearest
 * word first, a word or DROPPED, and a count. A context that keeps no word has none.
 */
export function countRows(
  sorted: Records,
  levels: readonly Spool[],
  { vocabularySize, adjusted, minCounts }: CountingOptions,
  report: (positions: number) => void,
): Survey {
  const order = levels.length + 1;
  const rows = new Cursor(sorted);
  const successors = Array.from({ length: order }, () => new Successors(vocabularySize));
  const tallies = successors.map(() => tally([]));
  const record = new Uint32Array(order + 1);
  let counted = 0;

  const write = (length: number, word: number, count: number): void => {
    record[length] = word;
    record[length + 1] = Math.min(MAX_COUNT, count);
    levels[length - 1].push(record);
  };

  const finishContext = (length: number): void => {
    const own = successors[length];
    let dropped = 0;
    let keepsAny = false;
    for (let index = 0; index < own.size; index++) {
      const word = own.words[index];
      const count = adjusted ? own.adjusted[word] : own.occurrences[word];
      if (count <= TALLIED_COUNTS) tallies[length][count - 1]++;
      successors[length - 1].add(word, own.occurrences[word], 1);
      if (own.occurrences[word] < minCounts[length]) dropped += count;
      else {
        write(length, word, count);
        keepsAny = true;
      }
      own.occurrences[word] = own.adjusted[word] = 0;
    }
    if (keepsAny && dropped > 0) write(length, DROPPED, dropped);
    own.size = 0;
  };

  /** Reads all the rows whose context of this length is the present row's. */
  const countContext = (length: number): void => {
    record[length - 1] = rows.field(length - 1);
    const isLongest = length === order - 1 || record[length - 1] === SENTENCE_START;
    do {
      if (isLongest) {
        const count = rows.field(order);
        successors[length].add(rows.field(order - 1), count, count);
        counted += count;
        rows.next();
      } else countContext(length + 1);
    } while (rows.startsWith(record, length));
    finishContext(length);
  };

  while (!rows.isDone) {
    countContext(1);
    report(counted);
  }
  const continuations = successors[0].adjusted;
  return { tallies: tallies.with(0, tally(continuations)), continuations };
}
