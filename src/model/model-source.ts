import { invalidArgument } from "../errors.js";
import { BUILT_IN } from "./model-file.js";

/** A name, a path or a URL, or the bytes of a model file. */
export type ModelSource = string | URL | Uint8Array | ArrayBuffer;

/** The languages that have a model. Each but English is a package of its own. */
export const LANGUAGES: readonly string[] = ["en", "es", "de", "pt", "id"];

/** The name of a language's model. Unlike its code, this never stands for a file. */
export const nameOfLanguage = (code: unknown): string => (code === "en" ? BUILT_IN : `longhand-${code}`);

/** The models that are known by name, and where each is in a checkout. */
export const PACKAGED_MODELS: ReadonlyMap<unknown, string> = new Map([
  [BUILT_IN, "models/english.lh"],
  ["small", "models/english-small.lh"],
  ["en", "models/english.lh"],
  ...LANGUAGES.slice(1).flatMap((code) =>
    [code, nameOfLanguage(code)].map((name) => [name, `languages/${code}/model.lh`] as const),
  ),
]);

/** The npm package that holds a model, unless Longhand's own does. */
export function packageOf(source: unknown): string | undefined {
  return LANGUAGES.slice(1)
    .map(nameOfLanguage)
    .find((name) => name === source || name === nameOfLanguage(source));
}

/** In Node, any other string is a path. */
export const MODEL_URL = /^(https?|file):\/\//i;

/** What errors call a model that has no path. */
export const FROM_BYTES = "given as bytes";

/** Unlike `instanceof`, this knows an object from another realm, such as a frame or a test runner's sandbox. */
const isA = (value: unknown, tag: string): boolean =>
  Object.prototype.toString.call(value) === `[object ${tag}]`;

/**
 * Checks a caller's `model`. Bytes are copied, so that they are aligned, and so that the caller may reuse or
 * transfer their own.
 */
export function modelSourceOf(model: unknown): string | URL | Uint8Array {
  if (typeof model === "string" && model.trim() !== "") return model;
  if (isA(model, "URL")) return new URL((model as URL).href);
  if (isA(model, "Uint8Array") || isA(model, "ArrayBuffer") || isA(model, "SharedArrayBuffer")) {
    // Bytes that were transferred away have no length, and cannot be viewed.
    if ((model as ArrayBuffer).byteLength === 0) return new Uint8Array(0);
    return new Uint8Array(
      ArrayBuffer.isView(model) ? (model as Uint8Array) : new Uint8Array(model as ArrayBuffer),
    );
  }
  throw invalidArgument("model", 'a path, a URL, bytes, "builtin" or "small"', model);
}
