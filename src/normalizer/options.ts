import { BACKENDS, type BackendName, defaultBackend, MAX_THREADS } from "../backend.js";
import { invalidArgument } from "../errors.js";
import { host } from "../host.js";
import { CALL_OPTION_NAMES, type CallOptions, type Choices, choicesOf } from "./call-options.js";
import { checkOptionNames, isText } from "./check-options.js";

export interface NormalizerOptions extends Omit<CallOptions, "keep" | "overrides"> {
  /** A model file. The default is "builtin", the English model in the package. */
  model?: string;
  /** Words, phrases and patterns to leave alone, or the path of a file of them. In an array, a file is `{ file }`. */
  keep?: string | readonly (string | RegExp | { file: string })[];
  /** Replacements that always apply, or the paths of two-column files of them. */
  overrides?: string | readonly string[] | ReadonlyMap<string, string> | Readonly<Record<string, string>>;
  /** The default is "native" wherever the addon loads. */
  backend?: BackendName;
  /** For batches and streams. The default is the number of cores, up to 8. */
  threads?: number;
}

const OPTION_NAMES = ["model", ...CALL_OPTION_NAMES, "backend", "threads"];

export function checkModelName(model: unknown): void {
  if (!isText(model)) throw invalidArgument("model", 'a path or "builtin"', model);
}

export function settingsOf(
  options: NormalizerOptions,
): Choices & { model: string; backend: BackendName; threads: number } {
  checkOptionNames(options, OPTION_NAMES);
  const { model = "builtin", backend = defaultBackend() } = options;
  const { threads = Math.min(host().cores(), 8) } = options;
  checkModelName(model);
  if (!BACKENDS.includes(backend)) throw invalidArgument("backend", BACKENDS.join(" or "), backend);
  if (!Number.isInteger(threads) || threads < 1 || threads > MAX_THREADS) {
    throw invalidArgument("threads", `a whole number from 1 to ${MAX_THREADS}`, threads);
  }
  return { model, backend, threads, ...choicesOf(options) };
}
