/** `spelling`: word to word. `acronym`: "idk". `split`: "gonna", "alot". `merge`: "to morrow". */
export type EditKind = "spelling" | "acronym" | "split" | "merge";
export const EDIT_KINDS: readonly EditKind[] = ["spelling", "acronym", "split", "merge"];
export const KIND_INDEX: Readonly<Record<EditKind, number>> = { spelling: 0, acronym: 1, split: 2, merge: 3 };

/** A change that the decoder chose, before it is given the original's case and apostrophes. */
export interface Rewrite {
  start: number;
  end: number;
  /** Lower case, with straight apostrophes and single spaces between words. */
  target: string;
  kind: EditKind;
  confidence: number;
}

export interface DecodeSettings {
  skip: readonly EditKind[];
  /** Undefined for the model's own cut-off. */
  minConfidence: number | undefined;
  threads: number;
}

/** Finds the rewrites of each text, in order and not overlapping. Texts are in normal form C. */
export interface Decoder {
  decode(texts: readonly string[]): Rewrite[][];
  /** The same, leaving the event loop free. Calls may overlap. */
  decodeAsync(texts: readonly string[]): Promise<Rewrite[][]>;
  /** Frees the model once the calls under way have finished. */
  close(): void;
}

/** The kinds that are not skipped, as bits: bit k stands for EDIT_KINDS[k]. */
export function kindsWithout(skip: readonly EditKind[]): number {
  return EDIT_KINDS.reduce((bits, kind, index) => (skip.includes(kind) ? bits : bits | (1 << index)), 0);
}
