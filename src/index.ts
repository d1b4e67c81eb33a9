export type { BackendName } from "./backend/backend.js";
export { type ErrorCode, LonghandError } from "./core/errors.js";
export type { EditKind } from "./decode/rewrite.js";
export { type EvaluateOptions, type Evaluation, evaluate } from "./evaluate/evaluate.js";
export type { Analysis, Edit } from "./normalizer/edit.js";
export { loadNormalizer } from "./normalizer/load-normalizer.js";
export type { Normalizer } from "./normalizer/normalizer.js";
export type { NormalizerOptions } from "./normalizer/options.js";
