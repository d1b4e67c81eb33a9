import type { Transform } from "node:stream";
import { loadBackend } from "../backend.js";
import type { Normalizer } from "../normalizer/normalizer.js";
import { openNormalizer } from "../normalizer/open-normalizer.js";
import { type NormalizerOptions, settingsOf } from "../normalizer/options.js";
import { loadBundledLibraries } from "./host.js";
import { loadModel } from "./load-model.js";
import { controlListsOf } from "./read-controls.js";
import { textStream } from "./text-stream.js";

/** Turns noisy text into standard text. Make one with `loadNormalizer`, and share it. */
export type NodeNormalizer = Normalizer<Transform>;

/** Loads a model: the built-in English one, unless `model` gives another. */
export async function loadNormalizer(options: NormalizerOptions = {}): Promise<NodeNormalizer> {
  const { model: source, ...settings } = settingsOf(options);
  const [model, lists, backend] = await Promise.all([
    loadModel(source),
    controlListsOf(options),
    loadBackend(settings.backend),
    loadBundledLibraries(),
  ]);
  return openNormalizer(model, lists, { ...settings, backend }, textStream);
}
