// The declarations name Node's types, which a project does not load unless something asks for them.
/// <reference types="node" preserve="true" />

import type { Evaluation } from "./evaluate/evaluate.js";
import type { EvaluateOptions } from "./node/evaluate-files.js";
import type { ExportOptions } from "./node/export/export-model.js";
import type { Info } from "./node/info.js";
import type { NodeNormalizer } from "./node/load-normalizer.js";
import type { NormalizeFilesOptions } from "./node/normalize-files.js";
import type { ReviewOptions } from "./node/review/review.js";
import type { ServeOptions, Server } from "./node/serve/serve.js";
import type { EmbedSummary, TrainSummary } from "./node/train/job.js";
import type { EmbedOptions, TrainOptions } from "./node/train/options.js";
import type { ExplainOptions, Explanation } from "./normalizer/explanation.js";
import type { NormalizerOptions } from "./normalizer/options.js";
import type { Language as Rules } from "./text/language.js";

export type { BackendName } from "./backend.js";
export { type ErrorCode, LonghandError } from "./errors.js";
export type { EditKind } from "./model/edit-kind.js";
export { loadNormalizer } from "./node/load-normalizer.js";
export type { CallOptions } from "./normalizer/call-options.js";
export type { Analysis, Edit, Suggestion } from "./normalizer/edit.js";

/** A language's rules. docs/languages.md describes each. */
export type Language = Partial<Rules> &
  Pick<Rules, "vowels" | "letterWords" | "readings" | "signs" | "sounds" | "inflections" | "prefixes">;

export type {
  EmbedOptions,
  EmbedSummary,
  EvaluateOptions,
  Evaluation,
  ExplainOptions,
  Explanation,
  ExportOptions,
  Info,
  NodeNormalizer as Normalizer,
  NormalizeFilesOptions,
  NormalizerOptions,
  ReviewOptions,
  ServeOptions,
  Server,
  TrainOptions,
  TrainSummary,
};

// The code of each of these is loaded on first use, so that a program which only normalizes starts sooner.

/** Normalizes files of text, tables, JSON or workbooks, streaming them. If it fails, an earlier `out` stays whole. */
export async function normalizeFiles(
  normalizer: NodeNormalizer,
  options: NormalizeFilesOptions,
): Promise<void> {
  return (await import("./node/normalize-files.js")).normalizeFiles(normalizer, options);
}

/** Answers POST /normalize and GET /health over HTTP. It resolves once it is listening. */
export async function serve(normalizer: NodeNormalizer, options: ServeOptions = {}): Promise<Server> {
  return (await import("./node/serve/serve.js")).serve(normalizer, options);
}

/** Shows why each word of a text was changed or left alone. It is for reading, and is slow. */
export async function explain(
  normalizer: NodeNormalizer,
  text: string,
  options: ExplainOptions = {},
): Promise<Explanation> {
  return (await import("./normalizer/explain.js")).explain(normalizer, text, options);
}

/** Scores a normalizer on labelled files. */
export async function evaluate(normalizer: NodeNormalizer, options: EvaluateOptions): Promise<Evaluation> {
  return (await import("./node/evaluate-files.js")).evaluate(normalizer, options);
}

/** Learns a model and writes it to `out`. If it fails or is aborted, an earlier file there stays whole. */
export async function train(
  options: TrainOptions | (Partial<TrainOptions> & { recipe: string }),
): Promise<TrainSummary> {
  return (await import("./node/train/train.js")).train(options);
}

/** Learns word vectors and writes them in word2vec's format: binary if `out` ends in .bin, and else text. */
export async function embed(options: EmbedOptions): Promise<EmbedSummary> {
  return (await import("./node/train/train.js")).embed(options);
}

/** Writes questions about what a model makes of a corpus, as a page or as JSON Lines, and gives their number. */
export async function review(options: ReviewOptions): Promise<{ rows: number }> {
  return (await import("./node/review/review.js")).review(options);
}

/** Writes parts of a model in the formats of other tools. If one cannot be had, none is written. */
export async function exportModel(options: ExportOptions): Promise<void> {
  return (await import("./node/export/export-model.js")).exportModel(options);
}

/** Describes the installation, and the model if one is named. */
export async function info(options: Pick<NormalizerOptions, "model"> = {}): Promise<Info> {
  return (await import("./node/info.js")).info(options);
}
