import type { BackendName } from "../backend.js";
import { ByLanguage } from "../decode/by-language.js";
import { knowsForeignWords } from "../decode/foreign-lines.js";
import { inLanguage } from "../decode/in-language.js";
import type { Model } from "../decode/model.js";
import { openDecoder } from "../decode/open-decoder.js";
import { LonghandError } from "../errors.js";
import { host } from "../host.js";
import type { Glossary, LayerContents } from "../layer/build/contents.js";
import { namingModel } from "../model/model-file.js";
import { fold } from "../text/alphabet.js";
import { ENGLISH } from "../text/language.js";
import type { Choices } from "./call-options.js";
import { Controls } from "./controls.js";
import { Normalizer, type NormalizerParts, type ToStream } from "./normalizer.js";
import { type ControlLists, Phrases } from "./phrases.js";

/** The model's own lists, but for the forms that the loader gave readings. */
function storedPhrases(model: Model, readings: Glossary): Phrases {
  const overrides = new Map([...model.overrides].filter(([form]) => !readings.has(fold(form))));
  const keep = model.keep.filter((entry) => !readings.has(fold(entry)));
  try {
    return new Phrases({ overrides, keep });
  } catch (cause) {
    throw new LonghandError("MODEL", "its keep list holds a bad pattern", { cause });
  }
}

/** The pack is the model's own unless another is given. The answers that the model was trained with beat it. */
async function addLayer(
  model: Model,
  { readings, vocabulary, pack = model.pack }: LayerContents,
): Promise<void> {
  if (readings.size + vocabulary.length === 0 && !pack) return;
  const { packLayer } = await import("../layer/build/pack-layer.js");
  const glossary = new Map(pack?.glossary);
  for (const form of model.choices.keys()) glossary.delete(form);
  const contents = { readings, vocabulary, pack: pack && { ...pack, glossary } };
  model.lay(namingModel(model.path, () => packLayer(contents, model.lexicon, model.packed.channel)));
}

interface Opening extends Choices {
  backend: BackendName;
  threads: number;
  tellsLanguage: boolean;
}

/** Puts together what a platform has loaded. `files` are those that the lists were read from. */
export async function openNormalizer<Stream>(
  models: readonly Model[],
  lists: ControlLists & LayerContents & { files?: string[] },
  { backend, threads, tellsLanguage, ...choices }: Opening,
  toStream: ToStream<Stream>,
): Promise<Normalizer<Stream>> {
  const stored = models.map((model) => namingModel(model.path, () => storedPhrases(model, lists.readings)));
  const given = new Phrases(lists);
  for (const problem of given.problems) host().warn(problem);
  const controls = new Controls([...stored, given], (word) => models.some((model) => model.isWord(word)));
  // A pack is of one language.
  const packed =
    models.find((model) => models.length > 1 && model.language.code === ENGLISH.code) ?? models[0];
  for (const model of models)
    await addLayer(model, { ...lists, pack: model === packed ? lists.pack : undefined });
  const decoders = models.map((model) => inLanguage(openDecoder(model, backend, threads), model));
  const byLanguage =
    models.length > 1 || knowsForeignWords(models[0]) ? new ByLanguage(models, decoders) : undefined;
  const parts: NormalizerParts = {
    model: models[0],
    modelsOf: (text) => byLanguage?.modelsOf(text) ?? [models[0]],
    tellsLanguage,
    decoder: byLanguage ?? decoders[0],
    threads,
    files: [...models.map(({ path }) => path), ...(lists.files ?? [])],
    defaults: { ...choices, controls },
    sawPair: (noisy, canonical) => models.some((model) => model.sawPair(noisy, canonical)),
  };
  return new Normalizer(parts, backend, toStream);
}
