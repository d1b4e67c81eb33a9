import type { EditKind } from "../model/edit-kind.js";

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
