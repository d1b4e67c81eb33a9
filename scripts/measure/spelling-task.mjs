// Spelling correction out of context, on the data folder: word pairs from gold, and SCOWL with priors from text.
import "../../dist/node/host.js";
import { join } from "node:path";
import { buildWordTrie } from "../../dist/channel/build-word-trie.js";
import { toCost } from "../../dist/model/cost.js";
import { listFiles } from "../../dist/node/files/list-files.js";
import { readWordList } from "../../dist/node/files/lists.js";
import { readLines } from "../../dist/node/files/read-lines.js";
import { readGold } from "../../dist/node/read-gold.js";

/**
 * The distinct changes of a split of MultiLexNorm's English, in lower case, with their counts.
 * @param {string} data
 * @param {string} split
 */
export async function readChanges(data, split) {
  /** @type {Map<string, { noisy: string, canonical: string, count: number }>} */
  const pairs = new Map();
  for (const { input, output } of await readGold(join(data, `gold/multilexnorm/en/${split}.norm`))) {
    input.forEach((token, index) => {
      const [noisy, canonical] = [token.toLowerCase(), output[index].toLowerCase()];
      if (noisy === canonical || canonical === "") return;
      const key = `${noisy}\t${canonical}`;
      pairs.set(key, { noisy, canonical, count: (pairs.get(key)?.count ?? 0) + 1 });
    });
  }
  return [...pairs.values()];
}

/**
 * How often each word occurs in the files and folders.
 * @param {string[]} paths
 */
export async function countWords(paths) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const path of listFiles(paths)) {
    for await (const lines of readLines(path)) {
      for (const word of lines
        .join(" ")
        .toLowerCase()
        .match(/[a-z]+('[a-z]+)?/g) ?? []) {
        counts.set(word, (counts.get(word) ?? 0) + 1);
      }
    }
  }
  return counts;
}

/** @param {string} data */
export async function readScowl(data) {
  const words = await readWordList(join(data, "words/scowl-50.txt"));
  return [...new Set(words.map((word) => word.toLowerCase()))];
}

/**
 * A word's id is its index, and its prior comes from its count plus a half.
 * @param {string[]} words
 * @param {Map<string, number>} counts
 */
export function trieOf(words, counts) {
  const smoothed = words.map((word) => (counts.get(word) ?? 0) + 0.5);
  const total = smoothed.reduce((sum, count) => sum + count);
  return buildWordTrie(
    words.map((word, id) => ({ word, id, prior: toCost(Math.log(total / smoothed[id])) })),
  );
}
