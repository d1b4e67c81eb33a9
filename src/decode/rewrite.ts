import { EDIT_KINDS, type EditKind } from "../model/edit-kind.js";
import type { Orthography } from "./orthography.js";

/**
 * The bit after the last kind's. In a kernel's `kinds`, it asks for all of a passage's ranked readings after its
 * rewrites. Each of those has the bit in its Kind.
 */
export const EVERY_READING = 1 << EDIT_KINDS.length;
/** The next bit says that the least margin is the model's own, and not one that the caller asked for. */
export const OWN_CUT_OFF = 2 * EVERY_READING;

/** A change that the decoder chose, before it is given the original's case and apostrophes. */
export interface Rewrite {
  start: number;
  end: number;
  /** Lower case unless a list wrote it otherwise, with straight apostrophes and single spaces between words. */
  target: string;
  kind: EditKind;
  confidence: number;
  /** That of the model that made it, unless that is English. */
  orthography?: Orthography;
}

/** These may differ from call to call. */
export interface DecodeSettings {
  skip: readonly EditKind[];
  /** Undefined for the model's own cut-off. */
  minConfidence: number | undefined;
}

/** What the decoder makes of one text. */
export interface Decoded {
  rewrites: Rewrite[];
  /** Every ranked reading, chosen or not, in order of their starts. */
  readings: Rewrite[];
}

/** A block of lines with the edits made, but for the lines that are `left`. Those that were decoded have rewrites. */
export interface Spliced {
  text: string;
  left: { start: number; line: string; rewrites: Rewrite[] | undefined }[];
}

/** Finds the rewrites of a text, in order and not overlapping. Texts are in normal form C. */
export interface Decoder {
  decode(text: string, settings: DecodeSettings): Rewrite[];
  /** The same for many, leaving the event loop free. Calls may overlap. */
  decodeAsync(texts: readonly string[], settings: DecodeSettings): Promise<Rewrite[][]>;
  /** `decode` and `decodeAsync`, with the readings too. */
  read(text: string, settings: DecodeSettings): Decoded;
  readAsync(texts: readonly string[], settings: DecodeSettings): Promise<Decoded[]>;
  /** A short cut, which not every decoder has. The block may be in any normal form. */
  spliceAsync?(block: string, settings: DecodeSettings): Promise<Spliced>;
  /** Frees the model once the calls under way have finished. */
  close(): void;
}
