import { listFiles } from "../files/list-files.js";
import { readLines } from "../files/read-lines.js";
import type { ReadOptions } from "../files/read-text.js";

export interface RecordOptions extends ReadOptions {
  /** The columns of a CSV or TSV file that hold the text. */
  column?: string | readonly string[];
  /** The fields of a JSON Lines file that hold the text. */
  field?: string | readonly string[];
}

/** The texts of files and folders, in batches: their lines, or the chosen cells of their records. */
export async function* readTexts(
  paths: readonly string[],
  options: RecordOptions = {},
): AsyncGenerator<string[]> {
  for (const path of listFiles(paths)) yield* readLines(path, options);
}
