// Small language models for the fuzzers to start from.

import "../dist/node/host.js";
import { estimateNgrams } from "../dist/lm/estimate.js";
import { RESERVED_WORDS } from "../dist/model/word-ids.js";

export const WORDS = [...RESERVED_WORDS, "see", "you", "café", "constructor"];
export const TEXT = Uint32Array.of(3, 4, 5, 2, 3, 4, 0, 6, 2, 4, 3, 4, 5, 6, 2, 2);

export const SAMPLE_NGRAMS = [1, 2, 3, 5].map((order) =>
  estimateNgrams([TEXT], { order, vocabularySize: WORDS.length }, "reference"),
);
