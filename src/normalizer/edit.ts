import type { EditKind } from "../decode/rewrite.js";

/** One change to a text. */
export interface Edit {
  /** Offsets in the input, in UTF-16 units: `input.slice(start, end) === original`. */
  start: number;
  end: number;
  original: string;
  replacement: string;
  kind: EditKind;
  /** The estimated chance that the change is right. An override has 1. */
  confidence: number;
}

/** A normalized text, and the edits that made it, in order and not overlapping. */
export interface Analysis {
  text: string;
  edits: Edit[];
}

export function applyEdits(input: string, edits: readonly Edit[]): string {
  let output = "";
  let copied = 0;
  for (const { start, end, replacement } of edits) {
    output += input.slice(copied, start) + replacement;
    copied = end;
  }
  return output + input.slice(copied);
}

/** The kind of a change that the decoder did not make: an override's, or one in labelled text. */
export function kindOfChange(original: string, replacement: string): EditKind {
  const words = replacement.split(" ").length;
  if (words < original.split(" ").length) return "merge";
  if (words === 1 || original.includes(" ")) return "spelling";
  const letters = original.replace(/[^\p{L}\p{N}]/gu, "").length;
  return letters <= (words > 2 ? words + 1 : words) ? "acronym" : "split";
}
