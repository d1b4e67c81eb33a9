import { ENGLISH } from "../text/language.js";
import type { Model } from "./model.js";
import type { Decoded, Decoder, Rewrite } from "./rewrite.js";

/** A model's decoder, made to read and write as the model's language does. English needs nothing, and pays nothing. */
export function inLanguage(decoder: Decoder, { orthography }: Model): Decoder {
  const { capitalNouns, dotlessI, swearing } = orthography.language;
  if (!capitalNouns && !dotlessI && String(swearing) === String(ENGLISH.swearing)) return decoder;
  const asRead = (text: string): string => orthography.asRead(text);
  const marked = (rewrites: Rewrite[]): Rewrite[] => {
    for (const rewrite of rewrites) rewrite.orthography = orthography;
    return rewrites;
  };
  const bothMarked = ({ rewrites, readings }: Decoded): Decoded => ({
    rewrites: marked(rewrites),
    readings: marked(readings),
  });
  return {
    decode: (text, settings) => marked(decoder.decode(asRead(text), settings)),
    decodeAsync: async (texts, settings) =>
      (await decoder.decodeAsync(texts.map(asRead), settings)).map(marked),
    read: (text, settings) => bothMarked(decoder.read(asRead(text), settings)),
    readAsync: async (texts, settings) =>
      (await decoder.readAsync(texts.map(asRead), settings)).map(bothMarked),
    close: () => decoder.close(),
  };
}
