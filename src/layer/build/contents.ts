import type { Sense } from "../../model/sense.js";

/** Forms in lower case, each with its readings. */
export type Glossary = ReadonlyMap<string, readonly Sense[]>;

/** A word, name, phrase or title, and how common it is. */
export type Term = readonly [text: string, count: number];

/** A trade's shorthand, words and phrasing. */
export interface Pack {
  glossary: Glossary;
  words: readonly Term[];
  /** Notes as the trade would write them, but spelt out. */
  notes: readonly (readonly [topic: string, text: string])[];
  /** Counts of neighbouring words in more such text. */
  pairs: readonly (readonly [topic: string, first: string, second: string, count: number])[];
}

/** What a normalizer is told at load, besides what always holds. The user's own lists beat the pack. */
export interface LayerContents {
  readings: Glossary;
  vocabulary: readonly Term[];
  pack: Pack | undefined;
}

/** A pack as JSON, in a model's file. */
export type StoredPack = Omit<Pack, "glossary"> & { glossary: [string, Sense[]][] };

const isText = (value: unknown): boolean => typeof value === "string" && value !== "";
const isCount = (value: unknown): boolean => typeof value === "number" && value > 0 && value <= 1e15;
const isSenses = (value: unknown): boolean =>
  Array.isArray(value) &&
  value.every((sense) => isText(sense?.text) && isCount(sense.share) && sense.share <= 1);

function isRows(rows: unknown, ...cells: ((value: unknown) => boolean)[]): boolean {
  return (
    Array.isArray(rows) &&
    rows.every((row) => Array.isArray(row) && cells.every((isCell, at) => isCell(row[at])))
  );
}

export function isStoredPack(pack: StoredPack): boolean {
  return (
    isRows(pack?.glossary, isText, isSenses) &&
    isRows(pack.words, (text) => typeof text === "string", isCount) &&
    isRows(pack.notes, isText, isText) &&
    isRows(pack.pairs, isText, isText, isText, isCount)
  );
}
