import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { forEachNgram, NextWord, type Ngrams } from "../../src/lm/ngrams.js";
import { RESERVED_WORDS, SENTENCE_END, SENTENCE_START } from "../../src/model/word-ids.js";
import { Random } from "../../src/random.js";

const DATA = process.env.LONGHAND_DATA ?? fileURLToPath(new URL("../../../shared/data", import.meta.url));
export const samplePath = (name: string): string => join(DATA, "formats", name);
export const HAS_SAMPLES = existsSync(samplePath("kenlm.arpa"));

/** Sentences over a skewed vocabulary that includes `<unk>`. */
export function randomText(seed: number, sentences: number, vocabularySize: number): Uint32Array {
  const random = new Random(seed);
  const tokens: number[] = [];
  for (let sentence = 0; sentence < sentences; sentence++) {
    for (let left = random.below(9); left > 0; left--) {
      const word = Math.floor(2 + random.fraction() ** 4 * (vocabularySize - 2));
      tokens.push(word === 4 ? 0 : word === SENTENCE_END ? 4 : word);
    }
    tokens.push(SENTENCE_END);
  }
  return Uint32Array.from(tokens);
}

/** Lines as ids. New words are added to `words`. */
export function toIds(lines: string[], words = [...RESERVED_WORDS]): { block: Uint32Array; words: string[] } {
  const ids = new Map(words.map((word, id) => [word, id]));
  const idOf = (word: string): number => {
    if (!ids.has(word)) ids.set(word, words.push(word) - 1);
    return ids.get(word) as number;
  };
  return {
    block: Uint32Array.from(lines.flatMap((line) => [...line.split(" ").map(idOf), SENTENCE_END])),
    words,
  };
}

export function probability(ngrams: Ngrams, history: number[], word: number): number {
  const nextWord = new NextWord(ngrams);
  nextWord.after(history);
  return nextWord.probability(word);
}

/** Each token's probability, read from the trie. */
export function tokenProbabilities(ngrams: Ngrams, block: Uint32Array): number[] {
  let history = [SENTENCE_START];
  return Array.from(block, (word) => {
    const found = probability(ngrams, history, word);
    history = word === SENTENCE_END ? [SENTENCE_START] : [...history, word];
    return found;
  });
}

/** The furthest from 1 that the probabilities after any context sum to. */
export function normalizationError(ngrams: Ngrams): number {
  const nextWord = new NextWord(ngrams);
  let worst = 0;
  for (let length = 0; length < ngrams.levels.length; length++) {
    forEachNgram(ngrams.levels, length, (history) => {
      nextWord.after(history);
      const sum = ngrams.levels[0].words.reduce((total, word) => total + nextWord.probability(word), 0);
      worst = Math.max(worst, Math.abs(sum - 1));
    });
  }
  return worst;
}

export function largestGap(a: ArrayLike<number>, b: ArrayLike<number>): number {
  return Array.from(a).reduce((gap, value, index) => Math.max(gap, Math.abs(value - b[index])), 0);
}
