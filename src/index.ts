// The declarations name Node's types, which a project does not load unless something asks for them.
/// <reference types="node" preserve="true" />
import type { EmbedSummary, TrainSummary } from "./node/train/job.js";
import type { EmbedOptions, TrainOptions } from "./node/train/options.js";

export type { BackendName } from "./backend.js";
export { type ErrorCode, LonghandError } from "./errors.js";
export type { Evaluation } from "./evaluate/evaluate.js";
export type { EditKind } from "./model/edit-kind.js";
export { type EvaluateOptions, evaluate } from "./node/evaluate-files.js";
export { loadNormalizer, type NodeNormalizer as Normalizer } from "./node/load-normalizer.js";
export type { CallOptions } from "./normalizer/call-options.js";
export type { Analysis, Edit, Suggestion } from "./normalizer/edit.js";
export type { NormalizerOptions } from "./normalizer/options.js";
export type { Language } from "./text/language.js";
export type { EmbedOptions, EmbedSummary, TrainOptions, TrainSummary };

// Training's code is loaded on first use, so that a program which only normalizes starts sooner.

/** Learns a model and writes it to `out`. If it fails or is aborted, an earlier file there stays whole. */
export async function train(options: TrainOptions): Promise<TrainSummary> {
  return (await import("./node/train/train.js")).train(options);
}

/** Learns word vectors and writes them in word2vec's format: binary if `out` ends in .bin, and else text. */
export async function embed(options: EmbedOptions): Promise<EmbedSummary> {
  return (await import("./node/train/train.js")).embed(options);
}
