import type { TrainingSettings } from "./training.js";

const MB = 2 ** 20;

/** With fewer megabytes than this, only the buffers shrink. */
const LEAST_MEMORY = 2048;
export const DEFAULT_MEMORY = 4096;
export const MOST_WORDS = 1_000_000;

/** What training can afford. Its stages come one after another, so each has most of the memory to itself. */
export interface MemoryPlan {
  /** For each text as word ids, and for n-grams in the making. The rest goes to disk, and the model is the same. */
  textBytes: number;
  ngramBytes: number;
  /** The most that a model has. */
  words: number;
  ngrams: number;
  /** The most text that the context network and the ranker's made-up errors are made from. */
  networkTokens: number;
  setAsideCharacters: number;
  /** A limit for the JavaScript heap, which without one holds several times what is in use. */
  heapMb: number;
}

/** Bytes for a word: of its entry, readings and their copies, and of each dimension of its vectors. */
const WORD_BYTES = { mined: 8000, plain: 1000, dimension: 20 };
/** Megabytes that the vocabulary, and the lines that are set aside, must leave for all else. */
const RESERVED = { words: 600, setAside: 1536 };

/** Without `minesWords`, no readings are looked for, and more words fit. */
export function planMemory(
  { memory, dim }: Pick<TrainingSettings, "memory" | "dim">,
  minesWords = true,
): MemoryPlan {
  const megabytes = Math.max(memory, LEAST_MEMORY);
  const wordBytes = WORD_BYTES[minesWords ? "mined" : "plain"] + dim * WORD_BYTES.dimension;
  return {
    textBytes: (memory * MB) / 32,
    ngramBytes: (memory * MB) / 8,
    words: Math.min(MOST_WORDS, Math.floor(((megabytes - RESERVED.words) * MB) / wordBytes)),
    ngrams: Math.min(12_000_000, 3000 * megabytes),
    networkTokens: 50_000 * megabytes,
    setAsideCharacters: 7000 * (megabytes - RESERVED.setAside),
    heapMb: Math.round(0.625 * megabytes),
  };
}
