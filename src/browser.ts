// The entry point for browsers and workers. Nothing that it reaches imports from Node.
import "./browser/host.js";
import { loadBackend } from "./backend.js";
import { loadModel } from "./browser/load-model.js";
import { loadPack } from "./browser/load-pack.js";
import { LonghandError } from "./errors.js";
import { type CallOptions, givenLists } from "./normalizer/call-options.js";
import { explain as explainNow } from "./normalizer/explain.js";
import type { ExplainOptions, Explanation } from "./normalizer/explanation.js";
import { loadModels } from "./normalizer/languages.js";
import { type GivenOverrides, vocabularyOf } from "./normalizer/layer-lists.js";
import type { Normalizer as AnyNormalizer } from "./normalizer/normalizer.js";
import { openNormalizer } from "./normalizer/open-normalizer.js";
import { type NormalizerOptions as AllOptions, settingsOf } from "./normalizer/options.js";

export type { BackendName } from "./backend.js";
export { type ErrorCode, LonghandError } from "./errors.js";
export type { EditKind } from "./model/edit-kind.js";
export type { Analysis, Edit, Suggestion } from "./normalizer/edit.js";
export type { CallOptions, ExplainOptions, Explanation };

/** Turns noisy text into standard text. Make one with `loadNormalizer`, and share it. */
export type Normalizer = AnyNormalizer<never>;

/** As in Node, but the lists name no files, and a path as `model` or `domain` is a URL. */
export type NormalizerOptions = Omit<CallOptions, "overrides"> &
  Pick<AllOptions, "model" | "language" | "domain" | "backend" | "threads"> & {
    overrides?: GivenOverrides;
    vocabulary?: readonly string[];
  };

function noStream(): never {
  throw new LonghandError("USAGE", "stream() needs Node.js; in a browser, use normalizeBatch()");
}

/** Loads a model from its URL or its bytes. */
export async function loadNormalizer(options: NormalizerOptions = {}): Promise<Normalizer> {
  const { model, languages, ...settings } = settingsOf(options);
  const lists = givenLists(options);
  const { domain, vocabulary: given = [] } = options;
  const vocabulary = vocabularyOf(given, "an array of words and phrases");
  const [models, backend, pack] = await Promise.all([
    loadModels(model, languages, loadModel),
    loadBackend(settings.backend),
    domain === undefined ? undefined : loadPack(domain),
  ]);
  return openNormalizer(
    models,
    { ...lists, vocabulary, pack },
    { ...settings, backend, tellsLanguage: languages.length > 0 },
    noStream,
  );
}

/** Shows why each word of a text was changed or left alone. It is for reading, and is slow. */
export async function explain(
  normalizer: Normalizer,
  text: string,
  options: ExplainOptions = {},
): Promise<Explanation> {
  return explainNow(normalizer, text, options);
}
