import type { BackendName } from "../backend.js";
import { invalidArgument, LonghandError } from "../errors.js";
import { MAX_VOCABULARY, RESERVED_WORDS, SENTENCE_START, type TokenBlocks } from "../model/word-ids.js";
import type { ReportShare } from "../progress.js";
import { addRows, countRows, type Survey, tally } from "./ngram-counts.js";
import { MAX_ORDER, type Ngrams } from "./ngrams.js";
import { pruneNgrams, weighNgrams } from "./prune.js";
import { Shelf } from "./runs/shelf.js";
import { Sorter } from "./runs/sorter.js";
import { Spool } from "./runs/spool.js";
import { additive, kneserNey, SMOOTHED_FIELDS, smoothLevels, smoothUnigrams } from "./smoothing.js";

export interface EstimateOptions {
  /** From 1 to 5. */
  order: number;
  vocabularySize: number;
  /** Interpolated modified Kneser-Ney by default. */
  smoothing?: "kneser-ney" | "additive";
  /** Additive smoothing adds this count for each word, shared out as the shorter context predicts. */
  alpha?: number;
  /**
   * The fewest occurrences that keep an n-gram, from the unigrams up; the last stands for longer ones too.
   * `[1, 2, 3]` is KenLM's `--prune 0 1 2`.
   */
  minCounts?: readonly number[];
  /** Prunes further, after `minCounts`, to at most this many n-grams. Unigrams always stay. */
  maxNgrams?: number;
  /** N-grams past this many bytes wait in temporary files. The result and some arrays by word id come on top. */
  memoryBytes?: number;
  threads?: number;
}

const DEFAULT_ALPHA = 0.01;
const DEFAULT_MEMORY_BYTES = 256 * 2 ** 20;
/** The share of the work that is done once the rows are counted, and once the n-grams are smoothed. */
const DONE = { counted: 0.5, smoothed: 0.7 };

/**
 * Learns a back-off model from a corpus, which it reads once. Positions are sorted by context to be counted and
 * smoothed, and the n-grams are sorted again to be pruned, so only those that stay are ever all in memory.
 */
export function estimateNgrams(
  corpus: TokenBlocks,
  options: EstimateOptions,
  backend: BackendName,
  report: ReportShare = () => {},
): Ngrams {
  checkOptions(options);
  const { order, vocabularySize, alpha = DEFAULT_ALPHA, maxNgrams = Infinity, threads = 1 } = options;
  const { memoryBytes = DEFAULT_MEMORY_BYTES, minCounts: given = [] } = options;
  const adjusted = options.smoothing !== "additive";
  const minCounts = Array.from({ length: order }, (_, depth) =>
    Math.max(1, given[depth] ?? given.at(-1) ?? 1),
  );
  const contextLengths = Array.from({ length: order - 1 }, (_, index) => index + 1);

  const rows = new Sorter(order + 1, order, { memoryBytes: memoryBytes / 2, backend, threads });
  const share = { memoryBytes: memoryBytes / 2 / contextLengths.length, backend, threads };
  const smoothed = contextLengths.map(
    (length) => new Sorter(length + 1 + SMOOTHED_FIELDS, length + 1, share),
  );
  const [countShelf, trieShelf] = [new Shelf(memoryBytes / 4), new Shelf(memoryBytes / 4)];
  try {
    const occurrences = new Float64Array(vocabularySize);
    let tokens = 0;
    for (const block of corpus) {
      countWords(block, occurrences);
      if (order > 1) addRows(block, order, rows);
      tokens += block.length;
    }
    if (tokens === 0) throw new LonghandError("DATA", "there is no text to learn a language model from");

    const counted = contextLengths.map((length) => new Spool(length + 2, countShelf));
    const { tallies, continuations }: Survey =
      order === 1
        ? { tallies: [tally(occurrences)], continuations: occurrences }
        : countRows(rows.sorted(), counted, { vocabularySize, adjusted, minCounts }, (done) =>
            report((DONE.counted * done) / tokens),
          );
    rows.close();

    const words = Uint32Array.from(occurrences.keys()).filter(
      (word) => word < RESERVED_WORDS.length || occurrences[word] >= minCounts[0],
    );
    const [first, ...others] = tallies.map((tallied) =>
      adjusted ? kneserNey(tallied) : additive(alpha * (words.length - 1)),
    );
    const probabilities = smoothUnigrams(words, adjusted ? continuations : occurrences, first);
    if (order > 1) smoothLevels(counted.splice(0), others, probabilities, smoothed);
    countShelf.close();
    report(DONE.smoothed);

    const unigrams = { words, probabilities, occurrences };
    const weighed = weighNgrams(
      unigrams,
      smoothed.map((level) => level.sorted()),
      trieShelf,
    );
    for (const level of smoothed) level.close();
    const ngrams = pruneNgrams(weighed, vocabularySize, maxNgrams);
    report(1);
    return ngrams;
  } finally {
    for (const store of [rows, ...smoothed, countShelf, trieShelf]) store.close();
  }
}

function checkOptions({
  order,
  vocabularySize,
  alpha = DEFAULT_ALPHA,
  minCounts = [],
}: EstimateOptions): void {
  if (!Number.isInteger(order) || order < 1 || order > MAX_ORDER) {
    throw invalidArgument("order", `a whole number from 1 to ${MAX_ORDER}`, order);
  }
  if (!(vocabularySize >= RESERVED_WORDS.length && vocabularySize <= MAX_VOCABULARY)) {
    throw invalidArgument("vocabularySize", `${RESERVED_WORDS.length} to ${MAX_VOCABULARY}`, vocabularySize);
  }
  if (!(alpha > 0 && Number.isFinite(alpha))) throw invalidArgument("alpha", "a number above 0", alpha);
  if (!minCounts.every((count, index) => count >= (minCounts[index - 1] ?? 0))) {
    throw invalidArgument("minCounts", "counts that do not fall as the order rises", minCounts.join(" "));
  }
}

function countWords(block: Uint32Array, occurrences: Float64Array): void {
  for (let position = 0; position < block.length; position++) {
    const word = block[position];
    if (word >= occurrences.length || word === SENTENCE_START) {
      throw invalidArgument("a token", "the id of a word in the vocabulary", word);
    }
    occurrences[word]++;
  }
}
