import { SENTENCE_END } from "../model/word-ids.js";
import { Random } from "../random.js";

export interface TrainerSetup {
  /** The vectors to start from. The trainer may change them. */
  initial: Float32Array;
  /** For each word id, the chance that a token of it is kept. Higher ids are dropped. */
  keepRates: Float32Array;
  /** The words whose rows each native thread copies, rather than contend for. */
  commonWords: Uint32Array;
  dim: number;
  /** Context words on each side. */
  window: number;
  /** The reference uses one. */
  threads: number;
}

export interface Trainer {
  /** One pass over a block, at a learning rate that falls evenly from the first to the last. */
  train(tokens: Uint32Array, seed: number, firstRate: number, lastRate: number): void;
  copyVectors(into: Float32Array): void;
  close(): void;
}

/** A chunk is one thread's task. It has its own random stream and one learning rate. */
const CHUNK_TOKENS = 4096;

/** The words that subsampling kept, and the start and end of each of their sentences of two words or more. */
export interface Chunk {
  words: Uint32Array;
  sentences: [start: number, end: number][];
  rate: number;
}

/** What every loss shares: subsampling, and the falling rate. */
export function chunkTrainer(
  { initial, keepRates }: TrainerSetup,
  trainChunk: (chunk: Chunk, random: Random) => void,
): Trainer {
  return {
    train(tokens, seed, firstRate, lastRate) {
      const chunks = Math.ceil(tokens.length / CHUNK_TOKENS);
      for (let chunk = 0; chunk < chunks; chunk++) {
        const random = new Random(new Random(seed + chunk).next());
        const rate = firstRate + ((lastRate - firstRate) * (chunk + 0.5)) / chunks;
        const words = tokens
          .subarray(chunk * CHUNK_TOKENS, (chunk + 1) * CHUNK_TOKENS)
          .filter((token) => token < keepRates.length && random.fraction() < keepRates[token]);
        trainChunk({ words, sentences: findSentences(words), rate }, random);
      }
    },
    copyVectors: (into) => into.set(initial),
    close() {},
  };
}

function findSentences(words: Uint32Array): Chunk["sentences"] {
  const sentences: Chunk["sentences"] = [];
  for (let start = 0, end = 0; end < words.length; start = ++end) {
    while (end < words.length && words[end] !== SENTENCE_END) end++;
    if (end - start >= 2) sentences.push([start, end]);
  }
  return sentences;
}
