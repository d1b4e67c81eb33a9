// Spearman's correlation between cosines and people's ratings, over the pairs whose words have vectors.
import "../dist/node/host.js";
import { readFileSync } from "node:fs";
import { cosine } from "../dist/embeddings/neighbours.js";

const SETS = { "WordSim-353": "wordsim/wordsim353.tsv", SimLex: "wordsim/simlex999.txt" };

/** Ranks less their mean. Tied values share the mean of their ranks. */
function centredRanks(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return values.map((value) => (sorted.indexOf(value) + sorted.lastIndexOf(value) - values.length + 1) / 2);
}

function spearman(first, second) {
  const [a, b] = [first, second].map(centredRanks);
  const dot = (x, y) => x.reduce((sum, value, i) => sum + value * y[i], 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

/** A score for each set that is in the data folder. */
export function wordSimilarity(bench, { words, vectors }) {
  const ids = new Map(words.map((word, id) => [word, id]));
  const score = (path) => {
    const pairs = readFileSync(path, "utf8")
      .toLowerCase()
      .split("\n")
      .map((line) => line.split("\t"))
      .filter(([a, b]) => ids.has(a) && ids.has(b));
    return spearman(
      pairs.map(([a, b]) => cosine(vectors, ids.get(a), ids.get(b))),
      pairs.map(([, , rating]) => Number(rating)),
    );
  };
  const present = Object.entries(SETS).filter(([, name]) => bench.dataPath(name));
  return Object.fromEntries(present.map(([set, name]) => [set, score(bench.dataPath(name))]));
}
