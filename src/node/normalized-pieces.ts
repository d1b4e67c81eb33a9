import { LonghandError } from "../errors.js";
import { host } from "../host.js";
import type { TextFormat } from "../normalizer/call-options.js";
import type { Analysis } from "../normalizer/edit.js";
import { type Batches, batchesOfFile } from "../normalizer/lines.js";
import { Normalizer } from "../normalizer/normalizer.js";
import { convertOffsets } from "../normalizer/offsets.js";
import { spliceOf } from "../normalizer/splice.js";
import { runInTurns } from "../normalizer/steps.js";
import { jsonLines } from "./analysis-json.js";
import { withoutByteOrderMark } from "./files/read-text.js";
import type { Block, BlockUser, RecordOptions } from "./records/block.js";
import { formatOfFile } from "./records/file-format.js";
import { mayChangeCell } from "./records/formulas.js";
import { withBlocks } from "./records/read-blocks.js";

export interface FileOptions extends RecordOptions {
  /** Write each text's analysis as a line of JSON, in place of the file. */
  json?: boolean;
  threads?: number;
}

/** Enough blocks under way for reading, decoding and writing to overlap. */
const BLOCKS_AT_ONCE = 4;

/** A cell that may not change is given as it is, with no edits. */
async function analyze(normalizer: Batches, { texts, inCells }: Block): Promise<Analysis[]> {
  const analyses = await normalizer.analyzeBatch(texts);
  return analyses.map((analysis, at) =>
    inCells && !mayChangeCell(texts[at], analysis.text)
      ? { ...analysis, text: texts[at], edits: [] }
      : analysis,
  );
}

async function* flattened(groups: AsyncIterable<Iterable<string>>): AsyncGenerator<string> {
  for await (const pieces of groups) yield* pieces;
}

async function toText(normalizer: Batches, block: Block): Promise<string> {
  const whole = block.plain === undefined ? undefined : normalizer.normalizeBlock?.(block.plain);
  if (whole) return whole;
  if (!block.inCells) return block.render(await normalizer.normalizeBatch(block.texts));
  const analyses = await analyze(normalizer, block);
  return block.render(
    analyses.map(({ text }) => text),
    analyses.map(({ edits }) => edits),
  );
}

/** The normalized files, one after another, in pieces: text, or a workbook's bytes. All are streamed. */
export async function* normalizedPieces(
  normalizer: Normalizer,
  paths: readonly string[],
  options: FileOptions,
): AsyncGenerator<string | Uint8Array> {
  const joined = paths.length > 1 && !options.json;
  if (options.column && joined) {
    throw new LonghandError("USAGE", "tables have a header each, so normalize them one at a time");
  }
  const { defaults, decoder } = Normalizer.partsOf(normalizer);
  const hasRecords = [options.column ?? [], options.field ?? []].flat().length > 0;
  const given = options.format ?? (defaults.isFormatGiven || hasRecords ? defaults.format : undefined);
  // Every name is checked before anything is written.
  const formats: TextFormat[] = [];
  for (const path of paths) formats.push(given ?? (await formatOfFile(path)));

  const convert = async (block: Block, batches: Batches): Promise<Iterable<string>> => {
    if (joined && block.places?.[0]?.index !== undefined) {
      throw new LonghandError("USAGE", "JSON arrays cannot be joined, so normalize them one at a time");
    }
    if (!options.json) return [await toText(batches, block)];
    const analyses = await analyze(batches, block);
    await runInTurns(convertOffsets(block.texts, analyses, defaults.offsets));
    return jsonLines(analyses, block);
  };
  const rewrite =
    (format: TextFormat): BlockUser<string | Uint8Array> =>
    (blocks, repack) => {
      // Edits are placed in lines and fonts by UTF-16 offsets, and only then converted.
      const cells: Batches = {
        normalizeBatch: (texts) => normalizer.normalizeBatch(texts, { format }),
        analyzeBatch: (texts) => normalizer.analyzeBatch(texts, { format, offsets: "utf16" }),
      };
      const settings = { ...defaults, format };
      const lines = batchesOfFile(cells, settings, spliceOf(decoder, settings));
      const concurrency = options.threads === 1 ? 1 : BLOCKS_AT_ONCE;
      const { pMapIterable } = host().library("p-map");
      const pieces = flattened(
        pMapIterable(blocks, (block) => convert(block, block.places ? cells : lines), { concurrency }),
      );
      return repack && !options.json ? repack(pieces) : pieces;
    };
  let last = "";
  for (const [at, path] of paths.entries()) {
    const format = formats[at];
    let joining = last !== "";
    for await (const piece of withBlocks(path, { ...options, format }, rewrite(format))) {
      if (typeof piece !== "string") yield piece;
      else if (piece !== "") {
        // A later file starts on a line of its own, and a byte-order mark there would be text.
        yield joining ? (/[\r\n]/.test(last.slice(-1)) ? "" : "\n") + withoutByteOrderMark(piece) : piece;
        joining = false;
        last = piece;
      }
    }
  }
}
