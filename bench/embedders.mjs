// `longhand embed` and gensim on one task: the whole process, from a text file to a file of vectors.
import { existsSync, writeFileSync } from "node:fs";
import { Random } from "../dist/random.js";
import { CLI, runDriver, runProgram } from "./programs.mjs";
import { corpusLines } from "./word-corpus.mjs";

/** Both also use 5 negatives and a subsampling threshold of 0.001. */
export const EMBEDDING = { dim: 100, window: 5, epochs: 3, "min-count": 10, threads: 2 };
/** The rates at which gensim starts. It learns better with them than with its default of 0.025. */
export const GENSIM_RATE = { ns: 0.075, hs: 0.05 };

export const TASKS = /** @type {const} */ ([
  { title: "negative sampling", loss: "ns", words: 9e6 },
  { title: "hierarchical softmax", loss: "hs", words: 3e6 },
]);

/** @typedef {{ corpus: string, out: string, loss: "ns" | "hs", seed: number }} Job */

/** @type {Record<"Longhand" | "gensim", (job: Job) => void>} */
export const EMBEDDERS = {
  Longhand({ corpus, ...job }) {
    const flags = Object.entries({ ...EMBEDDING, ...job }).flatMap(([name, value]) => [`--${name}`, value]);
    runProgram(process.execPath, [CLI, "embed", corpus, ...flags]);
  },
  gensim({ corpus, out, loss, seed }) {
    // gensim's own threads fill the cores, so its BLAS should start none.
    const env = { OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };
    runDriver("gensim-cbow.py", [corpus, out, loss, ...Object.values(EMBEDDING), seed, GENSIM_RATE[loss]], {
      env,
    });
  },
};

/**
 * The lines are shuffled. In the order of their sources, a score depends on which source a program reads last.
 * @param {import("./harness.mjs").Bench} bench
 * @param {number} words
 */
export async function writeCorpus(bench, words) {
  const path = bench.scratchPath(`corpus-${words}.txt`);
  if (existsSync(path)) return path;
  const [lines, random] = [await corpusLines(words), new Random(1)];
  for (let last = lines.length - 1; last > 0; last--) {
    const other = random.below(last + 1);
    [lines[last], lines[other]] = [lines[other], lines[last]];
  }
  writeFileSync(path, `${lines.join("\n")}\n`);
  return path;
}
