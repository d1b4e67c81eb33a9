// The text that every embedding trainer is given: lower-case words between single spaces.

import "../dist/node/host.js";
import { RESERVED_WORDS, SENTENCE_END, UNKNOWN } from "../dist/model/word-ids.js";
import { listFiles } from "../dist/node/files/list-files.js";
import { readLines } from "../dist/node/files/read-lines.js";
import { Random } from "../dist/random.js";
import { findData } from "./texts.mjs";

/** @param {string} folder */
async function* realSentences(folder) {
  for (const path of listFiles([folder]).filter((name) => name.includes("tweets"))) {
    for await (const lines of readLines(path)) {
      yield lines.map((line) =>
        line
          .toLowerCase()
          .split(" ")
          .flatMap((part) => /^\W?([a-z]+('[a-z]+)?)\W*$/.exec(part)?.[1] ?? []),
      );
    }
  }
}

/** Words of four letters, whose frequencies follow Zipf's law. */
function* generatedSentences() {
  const random = new Random(1);
  /** @param {number} rank */
  const spell = (rank) =>
    [0, 1, 2, 3].map((place) => String.fromCharCode(97 + (Math.floor(rank / 26 ** place) % 26))).join("");
  const word = () => spell(Math.floor(50_000 ** random.fraction()));
  for (;;) yield Array.from({ length: 1000 }, () => Array.from({ length: 4 + random.below(16) }, word));
}

/**
 * Lines that hold `wordCount` words: tweets from the data folder, or else generated.
 * @param {number} wordCount
 */
export async function corpusLines(wordCount) {
  const folder = findData("noisy");
  const lines = [];
  let count = 0;
  for await (const sentences of folder ? realSentences(folder) : generatedSentences()) {
    for (const words of sentences.filter(({ length }) => length > 0)) {
      lines.push(words.join(" "));
      count += words.length;
      if (count >= wordCount) return lines;
    }
  }
  throw new Error(`${folder} holds under ${wordCount} words of tweets`);
}

/**
 * The lines as one block of word ids, with each id's count.
 * @param {string[]} lines
 * @param {number} minCount
 */
export function encodeLines(lines, minCount) {
  const sentences = lines.map((line) => line.split(" "));
  const countOf = new Map();
  for (const word of sentences.flat()) countOf.set(word, (countOf.get(word) ?? 0) + 1);
  const words = [...RESERVED_WORDS, ...[...countOf.keys()].filter((word) => countOf.get(word) >= minCount)];
  const ids = new Map(words.map((word, id) => [word, id]));
  return {
    counts: Float64Array.from(words, (word) => countOf.get(word) ?? 0),
    tokens: Uint32Array.from(
      sentences.flatMap((sentence) => [...sentence.map((word) => ids.get(word) ?? UNKNOWN), SENTENCE_END]),
    ),
  };
}
