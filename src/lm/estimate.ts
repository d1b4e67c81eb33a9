import type { BackendName } from "../backend.js";
import { invalidArgument, LonghandError } from "../errors.js";
import { MAX_VOCABULARY, RESERVED_WORDS, SENTENCE_START, type TokenBlocks } from "../model/word-ids.js";
import type { ReportShare } from "../progress.js";
import { languageModelKernels } from "./kernels.js";
import { TALLIED_COUNTS, tally } from "./ngram-counts.js";
import { accumulate, allocateLevel, findNgram, MAX_ORDER, type NgramLevel, type Ngrams } from "./ngrams.js";
import { PARTITIONS, Partitions } from "./partitions.js";
import { pruneNgrams } from "./prune.js";
import { discounted, type SmoothedLevel, type Smoothing } from "./smoothing.js";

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
  /** Past this many bytes, what is being counted spills to a temporary file. */
  memoryBytes?: number;
  threads?: number;
}

const DEFAULT_ALPHA = 0.01;
const DEFAULT_MEMORY_BYTES = 256 * 2 ** 20;
const FALLBACK_DISCOUNTS = [0.5, 1, 1.5];
const PARTITIONS_PER_THREAD = 8;

/** Learns a back-off model from a corpus, which it reads once. */
export function estimateNgrams(
  corpus: TokenBlocks,
  options: EstimateOptions,
  backend: BackendName,
  report: ReportShare = () => {},
): Ngrams {
  checkOptions(options);
  const { order, vocabularySize, maxNgrams, memoryBytes = DEFAULT_MEMORY_BYTES } = options;
  const partitions = new Partitions(order, memoryBytes);
  try {
    const occurrences = new Float64Array(vocabularySize);
    for (const block of corpus) {
      countWords(block, occurrences);
      if (order > 1) partitions.add(block);
      report(0);
    }
    if (!occurrences.some((count) => count > 0)) {
      throw new LonghandError("DATA", "there is no text to learn a language model from");
    }
    const ngrams = {
      vocabularySize,
      levels: estimateLevels(partitions, occurrences, options, backend, report),
    };
    report(1);
    return maxNgrams === undefined ? ngrams : pruneNgrams(ngrams, maxNgrams, occurrences);
  } finally {
    partitions.close();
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

function estimateLevels(
  partitions: Partitions,
  occurrences: Float64Array,
  options: EstimateOptions,
  backend: BackendName,
  report: ReportShare,
): NgramLevel[] {
  const { order, alpha = DEFAULT_ALPHA, minCounts = [], threads = 1 } = options;
  const kernels = languageModelKernels(backend);
  const adjusted = options.smoothing !== "additive";
  function* batches(isLastPass: boolean): Iterable<Uint32Array[]> {
    let batch: Uint32Array[] = [];
    for (let partition = 0; order > 1 && partition < PARTITIONS; partition++) {
      const rows = partitions.rows(partition);
      if (isLastPass) partitions.discard(partition);
      if (rows.length > 0) batch.push(rows);
      if (batch.length < threads * PARTITIONS_PER_THREAD && partition < PARTITIONS - 1) continue;
      yield batch;
      batch = [];
      report((Number(isLastPass) + partition / PARTITIONS) / 2);
    }
  }

  const counts = adjusted && order > 1 ? new Float64Array(occurrences.length) : occurrences;
  const tallies = Array.from({ length: order }, () => new Uint32Array(TALLIED_COUNTS));
  for (const batch of adjusted ? batches(false) : []) {
    for (const found of kernels.surveyPartitions(batch, order, threads)) {
      for (const word of found.continuations) counts[word]++;
      found.tallies.forEach((tallied, depth) => {
        tallies[depth + 1] = tallies[depth + 1].map((sum, index) => sum + tallied[index]);
      });
    }
  }
  tallies[0].set(tally(counts));

  const minCountAt = (depth: number): number => Math.max(1, minCounts[depth] ?? minCounts.at(-1) ?? 1);
  const words = Uint32Array.from(occurrences.keys()).filter(
    (word) => word < RESERVED_WORDS.length || occurrences[word] >= minCountAt(0),
  );
  const smoothings = tallies.map((tallied, depth) => ({
    adjusted,
    prior: adjusted ? 0 : alpha * (words.length - 1),
    discounts: adjusted ? kneserNeyDiscounts(tallied) : new Float64Array(3),
    minCount: minCountAt(depth),
  }));
  const unigrams = smoothUnigrams(words, counts, smoothings[0]);
  const levels = [allocateLevel(Uint32Array.of(0, words.length), order === 1)];
  levels[0].words.set(words);
  levels[0].probabilities.set(Float32Array.from(words, (word) => unigrams[word]));

  const shares: SmoothedLevel[][] = smoothings.slice(1).map(() => []);
  for (const batch of batches(true)) {
    for (const smoothed of kernels.smoothPartitions(batch, smoothings.slice(1), unigrams, threads)) {
      for (const [depth, share] of smoothed.entries()) shares[depth].push(share);
    }
  }
  for (const level of shares) levels.push(joinShares(levels, level.splice(0), levels.length === order - 1));
  return levels;
}

/** Chen and Goodman's D(k) = k - (k + 1) Y n(k + 1) / n(k), or fixed values where the counts give none. */
function kneserNeyDiscounts(tallied: Uint32Array): Float64Array {
  const y = tallied[0] / (tallied[0] + 2 * tallied[1]);
  const discounts = [1, 2, 3].map((count) => count - ((count + 1) * y * tallied[count]) / tallied[count - 1]);
  return Float64Array.from(discounts.every((discount) => discount > 0) ? discounts : FALLBACK_DISCOUNTS);
}

/** Each word's probability, by id. Unigrams back off to an even share for all `words` but `<s>`. */
function smoothUnigrams(words: Uint32Array, counts: Float64Array, smoothing: Smoothing): Float64Array {
  const total = counts.reduce((sum, count) => sum + count, smoothing.prior);
  const kept = words.reduce((sum, word) => sum + discounted(counts[word], smoothing), 0);
  const evenShare = (total - kept) / (words.length - 1);
  const probabilities = new Float64Array(counts.length);
  for (const word of words) probabilities[word] = (discounted(counts[word], smoothing) + evenShare) / total;
  probabilities[SENTENCE_START] = 0;
  return probabilities;
}

/** Builds the level after `levels` from the partitions' shares, and sets the back-off weights of its contexts. */
function joinShares(levels: NgramLevel[], shares: SmoothedLevel[], isLast: boolean): NgramLevel {
  const length = levels.length;
  const { backoffs } = levels[length - 1];
  const sizes = new Uint32Array(backoffs.length + 1);
  const entries = shares.map((share) =>
    share.starts.subarray(1).map((end, group) => {
      const context = findNgram(levels, share.contexts, group * length, (group + 1) * length);
      backoffs[context] = share.backoffs[group];
      sizes[context + 1] = end - share.starts[group];
      return context;
    }),
  );
  const level = allocateLevel(accumulate(sizes), isLast);
  shares.forEach(({ starts, words, probabilities }, index) => {
    entries[index].forEach((context, group) => {
      for (let from = starts[group], to = level.starts[context]; from < starts[group + 1]; from++, to++) {
        level.words[to] = words[from];
        level.probabilities[to] = probabilities[from];
      }
    });
  });
  return level;
}
