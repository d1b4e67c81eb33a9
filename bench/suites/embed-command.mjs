// `longhand embed` beside gensim and fastText: the whole process, from one text file to a file of vectors.
import "../../dist/node/host.js";
import { writeFileSync } from "node:fs";
import { readVectors } from "../../dist/node/formats/read-vectors.js";
import { CLI, hasProgram, hasPythonModule, INSTALL_HINT, runProgram, runPython } from "../programs.mjs";
import { corpusLines } from "../word-corpus.mjs";
import { wordSimilarity } from "../word-similarity.mjs";

const DIM = 100;
const WINDOW = 5;
const EPOCHS = 3;
const MIN_COUNT = 10;
const THREADS = 2;

const flags = (dashes, values) => Object.entries(values).flatMap(([name, value]) => [dashes + name, value]);

/** Our defaults, which the peers are given too, as they learn better with them than with their own. */
const LEARNING_RATE = { ns: 0.075, hs: 0.05 };

// All three use 5 negatives and a subsampling threshold of 0.001.
// Each returns the path of the vectors that it wrote.
function longhand(corpus, out, loss, seed) {
  const options = {
    out: `${out}.bin`,
    loss,
    dim: DIM,
    window: WINDOW,
    epochs: EPOCHS,
    "min-count": MIN_COUNT,
    threads: THREADS,
    seed,
  };
  runProgram(process.execPath, [CLI, "embed", corpus, ...flags("--", options)]);
  return options.out;
}

function gensim(corpus, out, loss, seed) {
  // gensim's own threads fill the cores, so its BLAS should start none.
  const env = { OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", MKL_NUM_THREADS: "1" };
  runPython(
    "gensim-cbow.py",
    [corpus, `${out}.bin`, loss, DIM, WINDOW, EPOCHS, MIN_COUNT, THREADS, seed, LEARNING_RATE[loss]],
    { env },
  );
  return `${out}.bin`;
}

function fastText(corpus, out, loss, seed) {
  const options = {
    input: corpus,
    output: out,
    loss,
    dim: DIM,
    ws: WINDOW,
    epoch: EPOCHS,
    minCount: MIN_COUNT,
    thread: THREADS,
    seed,
    lr: LEARNING_RATE[loss],
  };
  const withoutSubwords = { minn: 0, maxn: 0, bucket: 0 };
  runProgram("fasttext", ["cbow", ...flags("-", { ...options, ...withoutSubwords, t: 1e-3, verbose: 0 })]);
  return `${out}.vec`;
}

function meanScores(scores) {
  const mean = (set) => scores.reduce((sum, score) => sum + score[set], 0) / scores.length;
  return Object.fromEntries(Object.keys(scores[0]).map((set) => [set, mean(set)]));
}

export default async function (bench) {
  const words = bench.quick ? 300_000 : 9_000_000;
  const corpus = bench.scratchPath("corpus.txt");
  writeFileSync(corpus, `${(await corpusLines(bench, words)).join("\n")}\n`);
  const programs = [
    { name: "longhand", train: longhand, installed: true },
    { name: "gensim", train: gensim, installed: hasPythonModule("gensim") },
    { name: "fastText", train: fastText, installed: hasProgram("fasttext"), runs: 1 },
  ];
  for (const { name } of programs.filter(({ installed }) => !installed)) bench.skip(name, INSTALL_HINT);

  for (const loss of ["ns", "hs"]) {
    // A seed can move WordSim-353 by 0.03, so each round has its own, and the scores are their means.
    const contender = ({ name, train, runs }) => {
      const scores = [];
      const run = async (round) => {
        const start = performance.now();
        const path = train(corpus, bench.scratchPath(name), loss, round + 1);
        const seconds = (performance.now() - start) / 1000;
        scores.push(wordSimilarity(bench, await readVectors(path)));
        return { seconds, notes: meanScores(scores) };
      };
      return { name, runs, run };
    };
    await bench.compare({
      name: `embed with ${loss}, ${words} words, ${EPOCHS} epochs, ${DIM} dimensions, ${THREADS} threads, whole process`,
      amount: words * EPOCHS,
      unit: "words",
      contenders: programs.filter(({ installed }) => installed).map(contender),
    });
  }
}
