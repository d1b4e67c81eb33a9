import type { BackendName } from "../backend.js";
import { LonghandError } from "../errors.js";
import { RESERVED_WORDS, type TokenBlocks } from "../model/word-ids.js";
import type { ReportShare } from "../progress.js";
import { Random } from "../random.js";
import { type EmbeddingOptions, resolveEmbeddingOptions } from "./embedding-options.js";
import { huffmanPaths } from "./huffman.js";
import { embeddingKernels } from "./kernels.js";
import { randomLayers } from "./ranking-network.js";
import { aliasTable, commonWords, keepRates } from "./sampling.js";
import type { Trainer } from "./trainer.js";
import { allocateVectors, rowOf, type Vectors } from "./vectors.js";

export type { EmbeddingOptions };

/** The learning rate never falls below this share of where it began. */
const LAST_RATE_SHARE = 1e-4;
/** Random words are drawn in proportion to their counts to this power, as in word2vec. */
const NOISE_POWER = 0.75;

/**
 * Learns a vector for each word id that has a count. Other tokens, and the reserved ids, are skipped,
 * and their rows are zero. On one thread, the same seed, backend and SIMD level give the same vectors.
 */
export function trainEmbeddings(
  corpus: TokenBlocks,
  counts: Float64Array,
  options: EmbeddingOptions,
  backend: BackendName,
  report?: ReportShare,
): Vectors {
  const settings = resolveEmbeddingOptions(options);
  const wordCounts = counts.map((count, id) => (id >= RESERVED_WORDS.length && count > 0 ? count : 0));
  if (wordCounts.filter((count) => count > 0).length < 2) {
    throw new LonghandError(
      "DATA",
      "the corpus is too small to learn from: under two words reach the minimum count",
    );
  }
  let total = 0;
  for (const block of corpus) total += block.length * settings.epochs;
  // CBOW learns more in a few passes if its rate stops short of 0, as gensim's does on two threads.
  const fall = settings.loss === "ranking" ? 1 : 1 - 0.5 / Math.max(3, settings.epochs);
  const rateAt = (done: number): number =>
    settings.learningRate * Math.max(LAST_RATE_SHARE, 1 - (fall * done) / (total || 1));

  const random = new Random(settings.seed);
  const vectors = randomVectors(wordCounts, settings.dim, random);
  const trainer = createTrainer(vectors, wordCounts, settings, random, backend);
  try {
    for (let epoch = 0, done = 0; epoch < settings.epochs; epoch++) {
      for (const block of corpus) {
        trainer.train(block, random.next(), rateAt(done), rateAt(done + block.length));
        done += block.length;
        report?.(done / (total || 1));
      }
    }
    trainer.copyVectors(vectors.data);
  } finally {
    trainer.close();
  }
  if (vectors.data.includes(Number.NaN))
    throw new LonghandError("DATA", "the vectors diverged: lower the learning rate or the window");
  return vectors;
}

function randomVectors(counts: Float64Array, dim: number, random: Random): Vectors {
  const vectors = allocateVectors(counts.length, dim);
  counts.forEach((count, id) => {
    if (count === 0) return;
    const row = rowOf(vectors, id);
    for (let i = 0; i < dim; i++) row[i] = (2 * random.fraction() - 1) / dim;
  });
  return vectors;
}

function createTrainer(
  vectors: Vectors,
  counts: Float64Array,
  settings: Required<EmbeddingOptions>,
  random: Random,
  backend: BackendName,
): Trainer {
  const kernels = embeddingKernels(backend);
  const { loss, dim, window, threads, sample, negatives } = settings;
  const setup = {
    initial: vectors.data,
    keepRates: keepRates(counts, sample),
    commonWords: commonWords(counts),
    dim,
    window,
    threads,
  };
  if (loss === "hs") return kernels.hierarchicalSoftmaxTrainer(setup, huffmanPaths(counts));

  const noise = aliasTable(counts.map((count) => count ** NOISE_POWER));
  if (loss === "ranking")
    return kernels.rankingTrainer(setup, noise, randomLayers(2 * window + 1, dim, random));
  return kernels.negativeSamplingTrainer(setup, noise, negatives);
}
