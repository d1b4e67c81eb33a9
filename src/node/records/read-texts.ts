import { listFiles } from "../files/list-files.js";
import type { RecordOptions } from "./block.js";
import { readBlocks } from "./read-blocks.js";

export type { RecordOptions };

/** The texts of files and folders, in batches: their lines, or the chosen cells of their records. */
export async function* readTexts(
  paths: readonly string[],
  options: RecordOptions = {},
): AsyncGenerator<string[]> {
  for (const path of listFiles(paths)) {
    for await (const { texts } of readBlocks(path, options)) {
      if (texts.length > 0) yield texts;
    }
  }
}
