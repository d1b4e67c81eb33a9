import type { Transform } from "node:stream";
import { loadBackend } from "../backend.js";
import type { Normalizer } from "../normalizer/normalizer.js";
import { type NormalizerOptions, settingsOf } from "../normalizer/options.js";
import { loadBundledLibraries } from "./host.js";
import { controlListsOf } from "./read-controls.js";
import { readModel } from "./read-model.js";

/** Turns noisy text into standard text. Make one with `loadNormalizer`, and share it. */
export type NodeNormalizer = Normalizer<Transform>;

/** Loads a model: the built-in English one, unless `model` gives another. */
export async function loadNormalizer(options: NormalizerOptions = {}): Promise<NodeNormalizer> {
  const { model: source, ...settings } = settingsOf(options);
  // The code loads while another thread reads the model.
  const [file, lists, backend, { Model }, { openNormalizer }, { textStream }] = await Promise.all([
    readModel(source),
    controlListsOf(options),
    loadBackend(settings.backend),
    import("../decode/model.js"),
    import("../normalizer/open-normalizer.js"),
    import("./text-stream.js"),
    loadBundledLibraries(),
  ]);
  return openNormalizer(Model.open(...file), lists, { ...settings, backend }, textStream);
}
