import type { Entries } from "../../model/lexicon.js";
import type { TokenBlocks } from "../../model/word-ids.js";
import type { Confusions } from "../channels/confusions.js";
import type { Study } from "../context/study.js";
import { renumberBlocks } from "../corpus/blocks.js";
import type { Rows, Witnesses } from "../corpus/privacy.js";
import { TokenStore } from "../corpus/token-store.js";
import { planMemory } from "../memory.js";
import type { Training } from "../training.js";
import { trim } from "./trim.js";
import { type WrittenText, writeOut } from "./written-out.js";

/** The text that the language model and the network learn from, and the words that its ids stand for. */
export interface StandardText {
  words: string[];
  text: TokenBlocks;
  witnesses: Witnesses;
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
  const { noisy, clean } = writeOut(study, mined, scout);
  const written = new TokenStore(planMemory(settings).textBytes);
  for (const text of [clean, noisy]) for (const rows of text) written.add(Uint32Array.from(rows.flat()));
  const trimmed = settings.trimTo === undefined ? undefined : trim(mined, settings.trimTo);
  function* rowsIn(text: WrittenText): Rows {
    for (const rows of text)
      for (const row of rows) yield Uint32Array.from(row, (id) => trimmed?.newIdOf[id] ?? id);
  }
  // Phrases come after the words, and the text has none.
  const all = [...(trimmed?.entries ?? mined).keys()];
  const firstPhrase = all.findIndex((word) => word.includes(" "));
  return {
    words: firstPhrase < 0 ? all : all.slice(0, firstPhrase),
    text: trimmed ? renumberBlocks(written, trimmed.newIdOf) : written,
    witnesses: { corpus: rowsIn(noisy), clean: rowsIn(clean), minRows: settings.minRows },
    close: () => written.close(),
  };
}
