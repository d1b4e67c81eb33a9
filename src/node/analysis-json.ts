import type { Analysis } from "../normalizer/edit.js";
import type { Place } from "./records/block.js";

/** The JSON of one long line can pass V8's limit on a string, so it is written this many edits at a time. */
const EDITS_PER_PIECE = 4096;

/** A line of JSON for each analysis, in pieces. */
export function* jsonLines(analyses: readonly Analysis[], places?: readonly Place[]): Generator<string> {
  let piece = "";
  for (const [at, analysis] of analyses.entries()) {
    const record = { ...places?.[at], ...analysis };
    const { edits } = analysis;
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
