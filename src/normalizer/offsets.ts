import type { Analysis } from "./edit.js";
import { STEP_LENGTH, type Steps } from "./steps.js";

/** What offsets count: UTF-16 units as JavaScript does, code points as Python does, or bytes as Go and Rust do. */
export type OffsetUnit = "utf16" | "codepoint" | "utf8";
export const OFFSET_UNITS: readonly OffsetUnit[] = ["utf16", "codepoint", "utf8"];

/** Without one of these, a text's offsets are the same as in UTF-16. */
const WIDER = { codepoint: /[\ud800-\udbff]/, utf8: /[\u0080-\uffff]/ };

/** Half of a surrogate pair takes three bytes, as does the U+FFFD that an encoder writes for it. */
const bytesOf = (point: number): number => (point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4);

function* recount(
  input: string,
  spans: readonly { start: number; end: number }[],
  inBytes: boolean,
): Steps<void> {
  let at = 0;
  let counted = 0;
  const countTo = (offset: number): void => {
    while (at < offset) {
      const point = input.codePointAt(at) as number;
      at += point < 0x10000 ? 1 : 2;
      counted += inBytes ? bytesOf(point) : 1;
    }
  };
  let turnAt = STEP_LENGTH;
  for (const span of spans) {
    for (; turnAt < span.start; turnAt += STEP_LENGTH) {
      countTo(turnAt);
      yield;
    }
    countTo(span.start);
    // Suggestions overlap, so the next span may start before this one's end.
    const [from, start] = [at, counted];
    countTo(span.end);
    [span.start, span.end] = [start, counted];
    [at, counted] = [from, start];
  }
}

/** Turns the UTF-16 offsets of each input's analysis into another unit, in place. */
export function* convertOffsets(
  inputs: readonly string[],
  analyses: readonly Analysis[],
  unit: OffsetUnit,
): Steps<void> {
  if (unit === "utf16") return;
  let read = 0;
  for (const [at, { edits, suggestions = [] }] of analyses.entries()) {
    if (edits.length + suggestions.length === 0 || !WIDER[unit].test(inputs[at])) continue;
    for (const spans of [edits, suggestions]) yield* recount(inputs[at], spans, unit === "utf8");
    read += inputs[at].length;
    if (read < 8 * STEP_LENGTH) continue;
    read = 0;
    yield;
  }
}
