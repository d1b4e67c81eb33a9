import type { Transform } from "node:stream";
import { loadBackend } from "../backend.js";
import type { Model } from "../decode/model.js";
import { loadModels } from "../normalizer/languages.js";
import type { Normalizer } from "../normalizer/normalizer.js";
import { type NormalizerOptions, settingsOf } from "../normalizer/options.js";
import { loadBundledLibraries } from "./host.js";
import { controlListsOf } from "./read-controls.js";
import { readModel } from "./read-model.js";

/** Turns noisy text into standard text. Make one with `loadNormalizer`, and share it. */
export type NodeNormalizer = Normalizer<Transform>;

/** The code loads while another thread reads the model. */
async function openModel(source: string | URL | Uint8Array): Promise<Model> {
  const [file, { Model }] = await Promise.all([readModel(source), import("../decode/model.js")]);
  return Model.open(...file);
}

/** Loads a model: the built-in English one, unless `model` or `language` gives others. */
export async function loadNormalizer(options: NormalizerOptions = {}): Promise<NodeNormalizer> {
  const { model, languages, ...settings } = settingsOf(options);
  const [models, lists, backend, { openNormalizer }, { textStream }] = await Promise.all([
    loadModels(model, languages, openModel),
    controlListsOf(options),
    loadBackend(settings.backend),
    import("../normalizer/open-normalizer.js"),
    import("./text-stream.js"),
    loadBundledLibraries(),
  ]);
  return openNormalizer(
    models,
    lists,
    { ...settings, backend, tellsLanguage: languages.length > 0 },
    textStream,
  );
}
