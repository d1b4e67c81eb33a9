import type { BackendName } from "../backend.js";
import { inLanguage } from "../decode/in-language.js";
import type { Model } from "../decode/model.js";
import { openDecoder } from "../decode/open-decoder.js";
import { LonghandError } from "../errors.js";
import { host } from "../host.js";
import { namingModel } from "../model/model-file.js";
import type { Choices } from "./call-options.js";
import { Controls } from "./controls.js";
import { Normalizer, type ToStream } from "./normalizer.js";
import { type ControlLists, Phrases } from "./phrases.js";

function storedPhrases(model: Model): Phrases {
  try {
    return new Phrases(model);
  } catch (cause) {
    throw new LonghandError("MODEL", "its keep list holds a bad pattern", { cause });
  }
}

/** Puts together what a platform has loaded. `files` are those that the lists were read from. */
export function openNormalizer<Stream>(
  model: Model,
  lists: ControlLists & { files?: string[] },
  { backend, threads, ...choices }: Choices & { backend: BackendName; threads: number },
  toStream: ToStream<Stream>,
): Normalizer<Stream> {
  const stored = namingModel(model.path, () => storedPhrases(model));
  const given = new Phrases(lists);
  for (const problem of given.problems) host().warn(problem);
  const controls = new Controls([stored, given], (word) => model.isWord(word));
  const decoder = inLanguage(openDecoder(model, backend, threads), model);
  const sawPair = (noisy: string, canonical: string) => model.sawPair(noisy, canonical);
  const files = [model.path, ...(lists.files ?? [])];
  const defaults = { ...choices, controls };
  return new Normalizer({ model, decoder, threads, files, defaults, sawPair }, backend, toStream);
}
