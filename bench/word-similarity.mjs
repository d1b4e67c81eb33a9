// Spearman's correlation between cosines and people's ratings, over the pairs whose words have vectors.
import "../dist/node/host.js";
import { readFileSync } from "node:fs";
import { cosine } from "../dist/embeddings/neighbours.js";
import { readVectors } from "../dist/node/formats/read-vectors.js";
import { dataPath } from "./texts.mjs";

export const RATED_SETS = { "WordSim-353": "wordsim/wordsim353.tsv", "SimLex-999": "wordsim/simlex999.txt" };

/**
 * Ranks less their mean. Tied values share the mean of their ranks.
 * @param {number[]} values
 */
function centredRanks(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return values.map((value) => (sorted.indexOf(value) + sorted.lastIndexOf(value) - values.length + 1) / 2);
}

/**
 * @param {number[]} first
 * @param {number[]} second
 */
function spearman(first, second) {
  const [a, b] = [first, second].map(centredRanks);
  /** @type {(x: number[], y: number[]) => number} */
  const dot = (x, y) => x.reduce((sum, value, i) => sum + value * y[i], 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

/**
 * A score for each of RATED_SETS.
 * @param {string} path A file of vectors.
 */
export async function wordSimilarity(path) {
  const { words, vectors } = await readVectors(path);
  const ids = new Map(words.map((word, id) => [word, id]));
  return Object.values(RATED_SETS).map((name) => {
    const pairs = readFileSync(dataPath(name), "utf8")
      .toLowerCase()
      .split("\n")
      .flatMap((line) => {
        const [first, second, rating] = line.split("\t");
        const [a, b] = [ids.get(first), ids.get(second)];
        return a === undefined || b === undefined ? [] : [[cosine(vectors, a, b), Number(rating)]];
      });
    return spearman(
      pairs.map(([ours]) => ours),
      pairs.map(([, theirs]) => theirs),
    );
  });
}
