import type { Decoder, Rewrite } from "../../src/decode/rewrite.js";
import { kindOf } from "../../src/model/edit-kind.js";
import type { NodeNormalizer } from "../../src/node/load-normalizer.js";
import { controlListsOf } from "../../src/node/read-controls.js";
import { textStream } from "../../src/node/text-stream.js";
import { choicesOf } from "../../src/normalizer/call-options.js";
import { Controls } from "../../src/normalizer/controls.js";
import { Normalizer } from "../../src/normalizer/normalizer.js";
import type { NormalizerOptions } from "../../src/normalizer/options.js";
import { Phrases } from "../../src/normalizer/phrases.js";
import { tokenize } from "../../src/text/tokenizer.js";
import { draftOf, modelOf } from "../decode/drafts.js";

const DICTIONARY = new Map(
  Object.entries({
    u: "you",
    r: "are",
    2: "to",
    pls: "please",
    thx: "thanks",
    gr8: "great",
    dont: "don't",
    im: "i'm",
    idk: "i don't know",
    omg: "oh my god",
    wtf: "what the fuck",
    lmao: "laughing my ass off",
    asap: "as soon as possible",
    clss: "class",
    alot: "a lot",
    cafè: "café",
  }),
);

function lookUp(text: string): Rewrite[] {
  return tokenize(text).flatMap(({ start, end, key }) => {
    const target = DICTIONARY.get(key);
    return target ? [{ start, end, target, kind: kindOf(key, target), confidence: 0.75 }] : [];
  });
}

/** A normalizer whose decoder is a small dictionary, for testing all that is built on a decoder. */
export async function dictionaryNormalizer(options: NormalizerOptions = {}): Promise<NodeNormalizer> {
  let open = true;
  const decoder: Decoder = {
    decode: lookUp,
    async decodeAsync(texts) {
      if (!open) throw new Error("the decoder was closed too early");
      await new Promise(setImmediate);
      return texts.map(lookUp);
    },
    read: (text) => ({ rewrites: lookUp(text), readings: lookUp(text) }),
    readAsync: async (texts, settings) => texts.map((text) => decoder.read(text, settings)),
    close() {
      open = false;
    },
  };
  const controls = new Controls([new Phrases(await controlListsOf(options))], (word) =>
    ["a", "it", "us"].includes(word),
  );
  const defaults = { ...choicesOf(options), controls };
  const model = modelOf(draftOf([]));
  const parts = {
    model,
    modelsOf: () => [model],
    tellsLanguage: false,
    decoder,
    threads: 2,
    files: [],
    defaults,
  };
  return new Normalizer({ ...parts, sawPair: (noisy) => noisy === "u" }, "reference", textStream);
}
