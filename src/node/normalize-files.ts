import { LonghandError } from "../errors.js";
import { mapInOrder } from "../normalizer/map-in-order.js";
import type { Normalizer } from "../normalizer/normalizer.js";
import { withoutByteOrderMark } from "./files/read-text.js";
import type { Block, RecordOptions } from "./records/block.js";
import { readBlocks } from "./records/read-blocks.js";

export interface FileOptions extends RecordOptions {
  /** Write each text's analysis as a line of JSON, in place of the file. */
  json?: boolean;
  threads?: number;
}

/** Enough blocks under way for reading, decoding and writing to overlap. */
const BLOCKS_AT_ONCE = 4;

async function toJson(normalizer: Normalizer, { texts, places }: Block): Promise<string> {
  const analyses = await normalizer.analyzeBatch(texts);
  return analyses.map((analysis, at) => `${JSON.stringify({ ...places?.[at], ...analysis })}\n`).join("");
}

/** The normalized files, one after another, in pieces. Memory does not grow with their size. */
export async function* normalizeFiles(
  normalizer: Normalizer,
  paths: readonly string[],
  options: FileOptions,
): AsyncGenerator<string> {
  if (options.column && paths.length > 1 && !options.json) {
    throw new LonghandError("USAGE", "tables have a header each, so normalize them one at a time");
  }
  const convert = async (block: Block): Promise<string> =>
    options.json ? toJson(normalizer, block) : block.render(await normalizer.normalizeBatch(block.texts));
  let last = "";
  for (const path of paths) {
    let joining = last !== "";
    for await (const piece of mapInOrder(
      readBlocks(path, options),
      options.threads === 1 ? 1 : BLOCKS_AT_ONCE,
      convert,
    )) {
      if (piece === "") continue;
      // A later file starts on a line of its own, and a byte-order mark there would be text.
      yield joining ? (/[\r\n]/.test(last.slice(-1)) ? "" : "\n") + withoutByteOrderMark(piece) : piece;
      joining = false;
      last = piece;
    }
  }
}
