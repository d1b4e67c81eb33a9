import type { EditKind } from "../model/edit-kind.js";

/** One change to a text. */
export interface Edit {
  /** Offsets in the input, by default in UTF-16 units: `input.slice(start, end) === original`. */
  start: number;
  end: number;
  original: string;
  replacement: string;
  kind: EditKind;
  /** The estimated chance that the change is right. An override has 1. */
  confidence: number;
}

/** What a word or phrase may stand for, whether or not it was changed. */
export interface Suggestion {
  /** Offsets in the input, as an edit's are. A phrase's span overlaps those of its words. */
  start: number;
  end: number;
  original: string;
  /** Likeliest first. */
  readings: Pick<Edit, "replacement" | "kind" | "confidence">[];
}

/** A normalized text, and the edits that made it, in order and not overlapping. */
export interface Analysis {
  text: string;
  edits: Edit[];
  /** Only if the option `language` is set: the code of the model that read most of the text, or null if none fitted. */
  language?: string | null;
  /** Only if the option `suggestions` is set. In order of `start`, and then of `end`. */
  suggestions?: Suggestion[];
}
