import { type BackendName, DECODING_BACKENDS, MAX_THREADS } from "../backend.js";
import { invalidArgument } from "../errors.js";
import { host } from "../host.js";
import { type ModelSource, modelSourceOf } from "../model/model-source.js";
import { CALL_OPTION_NAMES, type CallOptions, type Choices, choicesOf } from "./call-options.js";
import { checkOptionNames, isText } from "./check-options.js";
import { type CheckedSource, languageSourcesOf } from "./languages.js";
import type { GivenOverrides } from "./layer-lists.js";

export interface NormalizerOptions extends Omit<CallOptions, "keep" | "overrides"> {
  /** A model file's path, URL or bytes, or an English model in the package: "builtin" (the default) or "small". */
  model?: ModelSource;
  /** "en", "es", "de", "pt" or "id", or a model of another language. With several, each line goes to the one that fits. */
  language?: ModelSource | readonly ModelSource[];
  /** Words, phrases and patterns to leave alone, or the path of a file of them. In an array, a file is `{ file }`. */
  keep?: string | readonly (string | RegExp | { file: string })[];
  /** A form's replacement, or an array of readings for context to choose among; or the paths of files of them. */
  overrides?: string | readonly string[] | GivenOverrides;
  /** Words, names and titles that are right as they stand and that typos are mended to, or the path of a file of them. */
  vocabulary?: string | readonly string[];
  /** A trade's pack of shorthand: "support", "maintenance", or the folder of a team's own. */
  domain?: string;
  /** The default is the first of "native", "wasm" and "reference" that loads. */
  backend?: BackendName;
  /** For batches and streams on the native backend. The default is the number of cores, up to 8. */
  threads?: number;
}

const OPTION_NAMES = [
  "model",
  "language",
  "vocabulary",
  "domain",
  ...CALL_OPTION_NAMES,
  "backend",
  "threads",
];

export function checkModelName(model: unknown): void {
  if (!isText(model)) throw invalidArgument("model", 'a path, a URL, "builtin" or "small"', model);
}

export function settingsOf(options: NormalizerOptions): Choices & {
  model: CheckedSource | undefined;
  languages: CheckedSource[];
  backend: BackendName | undefined;
  threads: number;
} {
  checkOptionNames(options, OPTION_NAMES);
  const { model: given, backend } = options;
  const { threads = Math.min(host().cores(), 8) } = options;
  const model = given === undefined ? undefined : modelSourceOf(given);
  const languages = languageSourcesOf(options.language);
  if (backend !== undefined && !DECODING_BACKENDS.includes(backend))
    throw invalidArgument("backend", "native, wasm or reference", backend);
  if (!Number.isInteger(threads) || threads < 1 || threads > MAX_THREADS) {
    throw invalidArgument("threads", `a whole number from 1 to ${MAX_THREADS}`, threads);
  }
  return { model, languages, backend, threads, ...choicesOf(options) };
}
