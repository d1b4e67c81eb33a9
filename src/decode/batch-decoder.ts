import { FEATURES } from "../rank/features.js";
import type { Batch } from "../text/batch.js";

/** The numbers of one rewrite. Offsets are within its own text. A target past the lexicon is the layer's. */
export enum Field {
  Text,
  Start,
  End,
  Target,
  Second,
  Kind,
  Margin,
}
export const FIELDS = 7;

/** A block of lines with its plain edits made. */
export interface SplicedFields {
  text: string;
  /** For each line that was left as it was: its start and end in `text`, and its rewrites' number, or -1 if undecoded. */
  left: Int32Array;
  /** Those lines' rewrites. */
  fields: Int32Array;
}

/** The result is FIELDS numbers for each rewrite. Bit k of `kinds` allows EDIT_KINDS[k]; see EVERY_READING too. */
export interface BatchDecoder {
  decode(batch: Batch, kinds: number, minMargin: number): Int32Array;
  decodeAsync(batch: Batch, kinds: number, minMargin: number): Promise<Int32Array>;
  /**
   * Decodes one text into `fields`, which must have room, and returns how many numbers it wrote.
   * For a short text, making typed arrays would cost more than decoding.
   */
  decodeInto(fields: Int32Array, text: string, kinds: number, minMargin: number): number;
  /** The addon's short cut for a block of lines, which makes no object for most lines and edits. */
  spliceAsync?(block: string, kinds: number, minMargin: number): Promise<SplicedFields>;
  close(): void;
}

/** What the trees would see of one option: a rewrite's numbers with its base score as the margin, then its features. */
export const ROW_FIELDS = FIELDS + FEATURES;
