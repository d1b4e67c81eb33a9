import { BACKENDS, type BackendName, defaultBackend, MAX_THREADS } from "../backend.js";
import type { DecodeSettings } from "../decode/rewrite.js";
import { invalidArgument, LonghandError } from "../errors.js";
import { host } from "../host.js";
import { EDIT_KINDS, type EditKind } from "../model/edit-kind.js";
import { keepPattern, overrideEntry, tidy } from "./entries.js";

export interface NormalizerOptions {
  /** A model file. The default is "builtin", the English model in the package. */
  model?: string;
  /** Kinds of edit that the model must not make. */
  skip?: readonly EditKind[];
  /** From 0 to 1. The default is the model's own cut-off. */
  minConfidence?: number;
  /** Words, phrases and patterns to leave alone, or the path of a file of them. */
  keep?: string | readonly (string | RegExp)[];
  /** Replacements that always apply, or the paths of two-column files of them. */
  overrides?: string | readonly string[] | ReadonlyMap<string, string> | Readonly<Record<string, string>>;
  /** The default is "native" wherever the addon loads. */
  backend?: BackendName;
  /** For batches and streams. The default is the number of cores, up to 8. */
  threads?: number;
}

const OPTION_NAMES = ["model", "skip", "minConfidence", "keep", "overrides", "backend", "threads"];

export function checkOptionNames(options: unknown, names: readonly string[]): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw invalidArgument("options", "an object", options);
  }
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new LonghandError("USAGE", `unknown option "${unknown}"; the options are ${names.join(", ")}`);
  }
}

export const isText = (value: unknown): value is string => typeof value === "string" && value.trim() !== "";

export function toPaths(name: string, value: unknown): string[] {
  const paths = [value].flat();
  if (!paths.every(isText)) throw invalidArgument(name, "a path or an array of paths", value);
  return paths;
}

export function settingsOf(
  options: NormalizerOptions,
): DecodeSettings & { model: string; backend: BackendName; threads: number } {
  checkOptionNames(options, OPTION_NAMES);
  const { model = "builtin", skip = [], minConfidence, backend = defaultBackend() } = options;
  const { threads = Math.min(host().cores(), 8) } = options;
  if (!isText(model)) throw invalidArgument("model", 'a path or "builtin"', model);
  if (!Array.isArray(skip)) throw invalidArgument("skip", "an array of kinds", skip);
  for (const kind of skip) {
    if (!EDIT_KINDS.includes(kind)) throw invalidArgument("skip", `any of ${EDIT_KINDS.join(", ")}`, kind);
  }
  if (
    minConfidence !== undefined &&
    !(Number.isFinite(minConfidence) && minConfidence >= 0 && minConfidence <= 1)
  ) {
    throw invalidArgument("minConfidence", "a number from 0 to 1", minConfidence);
  }
  if (!BACKENDS.includes(backend)) throw invalidArgument("backend", BACKENDS.join(" or "), backend);
  if (!Number.isInteger(threads) || threads < 1 || threads > MAX_THREADS) {
    throw invalidArgument("threads", `a whole number from 1 to ${MAX_THREADS}`, threads);
  }
  return { model, skip: [...skip], minConfidence, backend, threads };
}

export function overridesOf(
  overrides: ReadonlyMap<string, string> | Readonly<Record<string, string>>,
): Map<string, string> {
  const entries: unknown[][] = overrides instanceof Map ? [...overrides] : Object.entries(overrides);
  return new Map(
    entries.map(([original, replacement]) => {
      if (!isText(original)) throw invalidArgument("an override's original", "some text", original);
      if (!isText(replacement))
        throw invalidArgument(`the override of "${original}"`, "some text", replacement);
      return overrideEntry(tidy(original), tidy(replacement));
    }),
  );
}

export function keepListOf(keep: unknown): (string | RegExp)[] {
  if (!Array.isArray(keep)) throw invalidArgument("keep", "a path or an array of words and patterns", keep);
  return keep.map((entry: unknown) => {
    if (entry instanceof RegExp) return entry;
    if (!isText(entry)) throw invalidArgument("keep", "a word or a pattern", entry);
    try {
      return keepPattern(entry) ?? tidy(entry);
    } catch {
      throw invalidArgument("keep", "a valid pattern", entry);
    }
  });
}
