import type { Analysis } from "../normalizer/edit.js";
import type { Block, Place } from "./records/block.js";

/** The JSON of one long line can pass V8's limit on a string, so it is written this many edits at a time. */
const EDITS_PER_PIECE = 4096;

type JsonRecord = Partial<Place> & Omit<Analysis, "text"> & { text: string | null };

/** In order of their lines. A field with no text gets a record too, since a program on a pipe waits for one. */
function recordsOf(analyses: readonly Analysis[], { places, gaps = [] }: Block): JsonRecord[] {
  const records: JsonRecord[] = analyses.map((analysis, at) => ({ ...places?.[at], ...analysis }));
  if (gaps.length === 0) return records;
  for (const gap of gaps) records.push({ ...gap, text: null, edits: [] });
  return records.sort(({ line: a = 0 }, { line: b = 0 }) => a - b);
}

/** A line of JSON for each analysis of a block, in pieces. */
export function* jsonLines(analyses: readonly Analysis[], block: Block): Generator<string> {
  let piece = "";
  for (const record of recordsOf(analyses, block)) {
    const { edits } = record;
    if (edits.length <= EDITS_PER_PIECE) {
      piece += `${JSON.stringify(record)}\n`;
      continue;
    }
    const { edits: _, ...rest } = record;
    yield `${piece}${JSON.stringify(rest).slice(0, -1)},"edits":[`;
    for (let start = 0; start < edits.length; start += EDITS_PER_PIECE) {
      yield (start > 0 ? "," : "") + JSON.stringify(edits.slice(start, start + EDITS_PER_PIECE)).slice(1, -1);
    }
    piece = "]}\n";
  }
  yield piece;
}
