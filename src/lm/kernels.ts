import { type BackendName, selectKernels } from "../backend.js";
import { LanguageModel } from "./language-model.js";
import { countRows, type Survey, survey } from "./ngram-counts.js";
import { type SmoothedLevel, type Smoothing, smooth } from "./smoothing.js";

export interface LanguageModelKernels {
  surveyPartitions(partitions: Uint32Array[], order: number, threads: number): Survey[];
  /** `smoothings` starts with that of the bigrams. */
  smoothPartitions(
    partitions: Uint32Array[],
    smoothings: Smoothing[],
    unigrams: Float64Array,
    threads: number,
  ): SmoothedLevel[][];
  /** The cost of each token of a block of sentences under a packed model. */
  scoreTokens(model: Uint8Array, block: Uint32Array): Int32Array;
}

const reference: LanguageModelKernels = {
  surveyPartitions: (partitions, order) => partitions.map((rows) => survey(countRows(rows, order))),
  smoothPartitions: (partitions, smoothings, unigrams) =>
    partitions.map((rows) => smooth(countRows(rows, smoothings.length + 1), smoothings, unigrams)),
  scoreTokens: (model, block) => new LanguageModel(model).score(block),
};

export function languageModelKernels(backend: BackendName): LanguageModelKernels {
  return selectKernels(reference, backend);
}
