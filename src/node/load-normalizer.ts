import type { Transform } from "node:stream";
import type { Model } from "../decode/model.js";
import { openDecoder } from "../decode/open-decoder.js";
import { LonghandError } from "../errors.js";
import { namingModel } from "../model/model-file.js";
import { Controls } from "../normalizer/controls.js";
import { Normalizer } from "../normalizer/normalizer.js";
import { type NormalizerOptions, settingsOf } from "../normalizer/options.js";
import { Phrases } from "../normalizer/phrases.js";
import { loadModel } from "./load-model.js";
import { controlListsOf } from "./read-controls.js";
import { textStream } from "./text-stream.js";

/** Turns noisy text into standard text. Make one with `loadNormalizer`, and share it. */
export type NodeNormalizer = Normalizer<Transform>;

function storedPhrases(model: Model): Phrases {
  try {
    return new Phrases(model, model.tables.tokenizer, model.info.format === 1);
  } catch (cause) {
    throw new LonghandError("MODEL", "its keep list holds a bad pattern", { cause });
  }
}

/** Loads a model: the built-in English one, unless `model` names a file. */
export async function loadNormalizer(options: NormalizerOptions = {}): Promise<NodeNormalizer> {
  const { model: path, backend, threads, ...choices } = settingsOf(options);
  const [model, lists] = await Promise.all([loadModel(path), controlListsOf(options)]);
  const { tokenizer } = model.tables;
  const stored = namingModel(model.path, () => storedPhrases(model));
  const given = new Phrases(lists, tokenizer);
  for (const problem of given.problems) process.emitWarning(problem, "LonghandWarning");
  const controls = new Controls([stored, given], tokenizer);
  const decoder = openDecoder(model, backend, threads);
  const sawPair = (noisy: string, canonical: string) => model.sawPair(noisy, canonical);
  const files = [model.path, ...lists.files];
  const defaults = { ...choices, controls };
  return new Normalizer({ model, decoder, threads, files, defaults, sawPair }, backend, textStream);
}
