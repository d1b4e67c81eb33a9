import type { Entries } from "../../model/lexicon.js";
import type { TokenBlocks } from "../../model/word-ids.js";
import type { Confusions } from "../channels/confusions.js";
import { renumberBlocks } from "../corpus/blocks.js";
import { planMemory } from "../memory.js";
import type { Study } from "../readings/study.js";
import type { Training } from "../training.js";
import { trim } from "./trim.js";
import { writeOut } from "./written-out.js";

/** The text that the language model and the network learn from, and the words that its ids stand for. */
export interface StandardText {
  words: string[];
  text: TokenBlocks;
  close(): void;
}

/** The corpus with its variants written out, over all the mined words or, for a small model, the best of them. */
export function inStandardWords(
  study: Study,
  mined: Entries,
  { lm: scout }: Confusions,
  { settings, stage }: Training,
): StandardText {
  stage("writing the text out");
  const written = writeOut(study, mined, scout, planMemory(settings).textBytes);
  const trimmed = settings.trimTo === undefined ? undefined : trim(mined, settings.trimTo);
  // Phrases come after the words, and the text has none.
  const all = [...(trimmed?.entries ?? mined).keys()];
  const firstPhrase = all.findIndex((word) => word.includes(" "));
  return {
    words: firstPhrase < 0 ? all : all.slice(0, firstPhrase),
    text: trimmed ? renumberBlocks(written, trimmed.newIdOf) : written,
    close: () => written.close(),
  };
}
