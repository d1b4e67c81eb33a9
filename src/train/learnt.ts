import type { Vectors } from "../embeddings/vectors.js";
import type { EditKind } from "../model/edit-kind.js";
import type { Study } from "./context/study.js";
import type { Draft } from "./draft.js";

export interface LearntPair {
  original: string;
  replacement: string;
  kind: EditKind;
  confidence: number;
  /** About how often the original occurs in the training text. */
  count: number;
}

/** A form that is changed with this confidence needs no answer. */
export const SETTLED_SHARE = 0.9;
export const NEXT_ANSWERS = 50;

/** Counts of a domain's uses of forms that are in no word list or may be short for something. */
export interface Doubts {
  uses: number;
  /** Those that are answered, or changed with a confidence of 0.9 or more. */
  settled: number;
  /** Those of the 50 commonest forms that are not settled. */
  next: number;
  /** How many rows of the review `next` counts. */
  rows: number;
}

/** What a method hands back. */
export interface Learnt {
  draft: Draft;
  /** Words of raw text read. */
  words: number;
  vectors?: Vectors;
  perplexity?: number;
  /** The pairs to report, if they are not simply all of the model's. Commonest first. */
  pairs?: LearntPair[];
  doubts?: Doubts;
}

/** Rarer words' vectors are not worth their room in the model. */
const MIN_STORED_COUNT = 10;

export function storedVectors({ corpus, vectors: { dim, data } }: Study): Vectors {
  const rows = corpus.usage.findLastIndex(({ noisy, clean }) => noisy + clean >= MIN_STORED_COUNT) + 1;
  return { dim, data: data.slice(0, rows * dim) };
}
