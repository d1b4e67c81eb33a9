import type { BackendName } from "../backend.js";
import { ByLanguage } from "../decode/by-language.js";
import { inLanguage } from "../decode/in-language.js";
import type { Model } from "../decode/model.js";
import { openDecoder } from "../decode/open-decoder.js";
import { LonghandError } from "../errors.js";
import { host } from "../host.js";
import { namingModel } from "../model/model-file.js";
import type { Choices } from "./call-options.js";
import { Controls } from "./controls.js";
import { Normalizer, type NormalizerParts, type ToStream } from "./normalizer.js";
import { type ControlLists, Phrases } from "./phrases.js";

function storedPhrases(model: Model): Phrases {
  try {
    return new Phrases(model);
  } catch (cause) {
    throw new LonghandError("MODEL", "its keep list holds a bad pattern", { cause });
  }
}

interface Opening extends Choices {
  backend: BackendName;
  threads: number;
  /** Whether an analysis says which language its text was read in. */
  tellsLanguage: boolean;
}

/** Puts together what a platform has loaded. `files` are those that the lists were read from. */
export function openNormalizer<Stream>(
  models: readonly Model[],
  lists: ControlLists & { files?: string[] },
  { backend, threads, tellsLanguage, ...choices }: Opening,
  toStream: ToStream<Stream>,
): Normalizer<Stream> {
  const stored = models.map((model) => namingModel(model.path, () => storedPhrases(model)));
  const given = new Phrases(lists);
  for (const problem of given.problems) host().warn(problem);
  const controls = new Controls([...stored, given], (word) => models.some((model) => model.isWord(word)));
  const decoders = models.map((model) => inLanguage(openDecoder(model, backend, threads), model));
  const several = models.length > 1 ? new ByLanguage(models, decoders) : undefined;
  const parts: NormalizerParts = {
    model: models[0],
    modelsOf: tellsLanguage ? (text) => several?.modelsOf(text) ?? [models[0]] : undefined,
    decoder: several ?? decoders[0],
    threads,
    files: [...models.map(({ path }) => path), ...(lists.files ?? [])],
    defaults: { ...choices, controls },
    sawPair: (noisy, canonical) => models.some((model) => model.sawPair(noisy, canonical)),
  };
  return new Normalizer(parts, backend, toStream);
}
