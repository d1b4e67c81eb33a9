import type { NetworkShape } from "../../../src/lm/network/shape.js";
import { SENTENCE_END } from "../../../src/model/word-ids.js";
import type { Random } from "../../../src/random.js";

/** No size is a multiple of the widest registers, so the kernels' edges are met. */
export const SMALL_SHAPE: NetworkShape = {
  rows: 40,
  dim: 48,
  inputDim: 16,
  hidden: 32,
  window: 1,
  reach: 3,
  commonRows: 5,
};

export const randomRows = (length: number, random: Random): Uint16Array =>
  Uint16Array.from({ length }, () => random.below(SMALL_SHAPE.rows));

export const toBlock = (sentences: number[][]): Uint32Array =>
  Uint32Array.from(sentences.flatMap((words) => [...words, SENTENCE_END]));
