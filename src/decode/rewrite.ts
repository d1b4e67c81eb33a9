import type { EditKind } from "../model/edit-kind.js";

/** A change that the decoder chose, before it is given the original's case and apostrophes. */
export interface Rewrite {
  start: number;
  end: number;
  /** Lower case, with straight apostrophes and single spaces between words. */
  target: string;
  kind: EditKind;
  confidence: number;
}

/** These may differ from call to call. */
export interface DecodeSettings {
  skip: readonly EditKind[];
  /** Undefined for the model's own cut-off. */
  minConfidence: number | undefined;
}

/** Finds the rewrites of a text, in order and not overlapping. Texts are in normal form C. */
export interface Decoder {
  decode(text: string, settings: DecodeSettings): Rewrite[];
  /** The same for many, leaving the event loop free. Calls may overlap. */
  decodeAsync(texts: readonly string[], settings: DecodeSettings): Promise<Rewrite[][]>;
  /** Frees the model once the calls under way have finished. */
  close(): void;
}
