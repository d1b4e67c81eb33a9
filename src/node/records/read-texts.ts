import { listFiles } from "../files/list-files.js";
import type { RecordOptions } from "./block.js";
import { isFormula } from "./formulas.js";
import { withBlocks } from "./read-blocks.js";

export type { RecordOptions };

/** The texts of files and folders, in batches: their lines, or the chosen cells of their records. */
export async function* readTexts(
  paths: readonly string[],
  options: RecordOptions = {},
): AsyncGenerator<string[]> {
  for (const path of listFiles(paths)) {
    for await (const block of withBlocks(path, options, (blocks) => blocks)) {
      const texts = block.inCells ? block.texts.filter((text) => !isFormula(text)) : block.texts;
      if (texts.length > 0) yield texts;
    }
  }
}

/** A text, and where it was read. */
export interface PlacedText {
  file: string;
  line: number;
  /** Its column or field, if it has one. */
  field?: string;
  text: string;
}

/** The same texts with their places. */
export async function* readPlacedTexts(
  paths: readonly string[],
  options: RecordOptions,
): AsyncGenerator<PlacedText[]> {
  for (const file of listFiles(paths)) {
    let line = 0;
    for await (const { texts, places, inCells } of withBlocks(file, options, (blocks) => blocks)) {
      yield texts
        .map((text, at) => ({ file, line: places?.[at].line ?? ++line, field: places?.[at].name, text }))
        .filter(({ text }) => !(inCells && isFormula(text)));
    }
  }
}
