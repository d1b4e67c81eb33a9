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
