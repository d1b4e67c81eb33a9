import { forEachNgram, type Ngrams, normalizeBackoffs } from "../../lm/ngrams.js";
import { PairIndex } from "../../lm/pair-index.js";
import { TrieBuilder } from "../../lm/trie-builder.js";
import { SENTENCE_END, SENTENCE_START, type TokenBlocks } from "../../model/word-ids.js";

/** What stands in fewer distinct rows of a corpus may be one person's, and no model holds it. */
export const DEFAULT_MIN_ROWS = 5;

/** Each row is word ids, with a SENTENCE_END after each of its sentences. */
export type Rows = Iterable<Uint32Array>;

/** The text that a run of words must be found in: so many distinct rows of the corpus, or any of the clean text. */
export interface Witnesses {
  corpus: Rows;
  clean: Rows;
  minRows: number;
}

/** For text in which each sentence is a row. */
export function rowsOf(text: TokenBlocks): Rows {
  return {
    *[Symbol.iterator]() {
      for (const block of text)
        for (let start = 0, end = 0; start < block.length; start = end) {
          end = block.indexOf(SENTENCE_END, start) + 1 || block.length;
          yield block.subarray(start, end);
        }
    },
  };
}

/** For n-grams of the text as it was read. */
export function witnessesOf(
  { noisy, clean }: Record<"noisy" | "clean", TokenBlocks>,
  { minRows }: { minRows: number },
): Witnesses {
  return { corpus: rowsOf(noisy), clean: rowsOf(clean), minRows };
}

/** Finds which of some runs of words may be stored. */
export class RowCounter {
  /** A trie, whose nodes are pairs of a parent and a word. */
  private readonly runs = new PairIndex();

  /** Returns the run's number. */
  add(run: Iterable<number>): number {
    let node = -1;
    for (const word of run) node = this.runs.intern(node, word);
    return node;
  }

  /** Reads the text, and returns a test of the runs by their numbers. */
  count({ corpus, clean, minRows }: Witnesses): (run: number) => boolean {
    if (minRows <= 1) return () => true;
    const found = new Uint8Array(this.runs.size);
    // Rows are told apart by their hashes. Two that collide count as one, which errs on the safe side.
    const hashes = new Int32Array(this.runs.size * minRows);
    for (const row of clean) this.forEachRun(row, (run) => found.fill(minRows, run, run + 1));
    for (const row of corpus) {
      const hash = row.reduce((sum, word) => Math.imul(sum ^ (sum >>> 15) ^ word, 0x9e3779b1) + 1, 1) | 0;
      this.forEachRun(row, (run) => {
        const first = run * minRows;
        if (found[run] < minRows && !hashes.subarray(first, first + found[run]).includes(hash))
          hashes[first + found[run]++] = hash;
      });
    }
    return (run) => found[run] === minRows;
  }

  private forEachRun(row: Uint32Array, visit: (run: number) => void): void {
    const { runs } = this;
    const extend = (parent: number, from: number): void => {
      for (let at = from, run = runs.find(parent, row[at]); run >= 0; run = runs.find(run, row[++at])) {
        visit(run);
        if (row[at] === SENTENCE_END) return;
      }
    };
    const opening = runs.find(-1, SENTENCE_START);
    for (let start = 0; start < row.length; start++) {
      if (opening >= 0 && (start === 0 || row[start - 1] === SENTENCE_END)) extend(opening, start);
      extend(-1, start);
    }
  }
}

/** Those of the items whose runs of words may be stored. */
export function storable<Item>(
  items: readonly Item[],
  runOf: (item: Item) => Iterable<number>,
  witnesses: Witnesses,
): Item[] {
  const counter = new RowCounter();
  const runs = items.map((item) => counter.add(runOf(item)));
  const mayStore = counter.count(witnesses);
  return items.filter((_, index) => mayStore(runs[index]));
}

/** The model without the n-grams, of two words or more, that may not be stored. */
export function storableNgrams(ngrams: Ngrams, witnesses: Witnesses): Ngrams {
  if (witnesses.minRows <= 1) return ngrams;
  const { levels, vocabularySize } = ngrams;
  const counter = new RowCounter();
  for (let length = 2; length <= levels.length; length++)
    forEachNgram(levels, length, (words) => counter.add(words));
  const mayStore = counter.count(witnesses);
  const builder = new TrieBuilder(levels.length);
  levels.forEach(({ probabilities }, depth) => {
    forEachNgram(levels, depth + 1, (words, entry) => {
      if (depth === 0 || mayStore(counter.add(words))) builder.add(words, probabilities[entry]);
    });
  });
  const kept = builder.build(vocabularySize);
  normalizeBackoffs(kept);
  return kept;
}
