import { MAX_THREADS } from "../backend.js";
import { invalidArgument } from "../errors.js";
import { MAX_DIM } from "./vectors.js";

/** CBOW with negative sampling or with hierarchical softmax, or Collobert and Weston's ranking network. */
export type EmbeddingLoss = "ns" | "hs" | "ranking";
export const EMBEDDING_LOSSES: readonly EmbeddingLoss[] = ["ns", "hs", "ranking"];

export interface EmbeddingOptions {
  loss: EmbeddingLoss;
  dim: number;
  /** Context words on each side. */
  window: number;
  epochs: number;
  threads: number;
  seed: number;
  /** Random words drawn for each real one, with "ns". Default 5. */
  negatives?: number;
  /** Words commoner than this share of the corpus are thinned; 0 keeps all. Default 0.001. */
  sample?: number;
  /** The rate at the start, from which it falls evenly. Default 0.075 with "ns", and else 0.05. */
  learningRate?: number;
}

export const EMBEDDING_LIMITS = {
  dim: MAX_DIM,
  window: 64,
  epochs: 100_000,
  threads: MAX_THREADS,
  negatives: 100,
};

/** Checks the options and fills in the defaults. */
export function resolveEmbeddingOptions(options: EmbeddingOptions): Required<EmbeddingOptions> {
  const { loss, negatives = 5, sample = 1e-3, learningRate = loss === "ns" ? 0.075 : 0.05 } = options;
  const resolved = { ...options, negatives, sample, learningRate };
  if (!EMBEDDING_LOSSES.includes(loss))
    throw invalidArgument("loss", `one of ${EMBEDDING_LOSSES.join(", ")}`, loss);
  for (const [name, most] of Object.entries(EMBEDDING_LIMITS)) {
    const value = resolved[name as keyof typeof EMBEDDING_LIMITS];
    if (!Number.isInteger(value) || value < 1 || value > most)
      throw invalidArgument(name, `an integer from 1 to ${most}`, value);
  }
  if (!Number.isInteger(options.seed)) throw invalidArgument("seed", "an integer", options.seed);
  if (!(sample >= 0 && sample <= 1)) throw invalidArgument("sample", "a number from 0 to 1", sample);
  if (!(learningRate > 0 && learningRate <= 1))
    throw invalidArgument("learningRate", "a number above 0 and at most 1", learningRate);
  return resolved;
}
