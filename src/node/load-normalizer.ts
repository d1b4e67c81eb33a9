import type { Transform } from "node:stream";
import { openDecoder } from "../decode/open-decoder.js";
import { LonghandError } from "../errors.js";
import { namingModel } from "../model/model-file.js";
import { type ControlLists, Controls } from "../normalizer/controls.js";
import { Normalizer } from "../normalizer/normalizer.js";
import { type NormalizerOptions, settingsOf } from "../normalizer/options.js";
import { lineStream } from "./line-stream.js";
import { loadModel } from "./load-model.js";
import { controlListsOf } from "./read-controls.js";

/** Turns noisy text into standard text. Make one with `loadNormalizer`, and share it. */
export type NodeNormalizer = Normalizer<Transform>;

function controlsOf(stored: ControlLists, callers: ControlLists): Controls {
  try {
    return new Controls([stored, callers]);
  } catch (cause) {
    // The caller's patterns have been checked already.
    throw new LonghandError("MODEL", "its keep list holds a bad pattern", { cause });
  }
}

/** Loads a model: the built-in English one, unless `model` names a file. */
export async function loadNormalizer(options: NormalizerOptions = {}): Promise<NodeNormalizer> {
  const { model: path, backend, threads, ...settings } = settingsOf(options);
  const [model, lists] = await Promise.all([loadModel(path), controlListsOf(options)]);
  const controls = namingModel(model.path, () => controlsOf(model, lists));
  const decoder = openDecoder(model, backend, threads);
  const sawPair = (noisy: string, canonical: string) => model.sawPair(noisy, canonical);
  return new Normalizer({ decoder, settings, controls, sawPair }, backend, lineStream);
}
