import type { Vectors } from "../embeddings/vectors.js";
import type { EditKind } from "../model/edit-kind.js";
import type { Draft } from "./draft.js";
import type { Study } from "./readings/study.js";

export interface LearntPair {
  original: string;
  replacement: string;
  kind: EditKind;
  confidence: number;
  /** About how often the original occurs in the training text. */
  count: number;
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
}

/** Rarer words' vectors are not worth their room in the model. */
const MIN_STORED_COUNT = 10;

export function storedVectors({ corpus, vectors: { dim, data } }: Study): Vectors {
  const rows = corpus.usage.findLastIndex(({ noisy, clean }) => noisy + clean >= MIN_STORED_COUNT) + 1;
  return { dim, data: data.slice(0, rows * dim) };
}
