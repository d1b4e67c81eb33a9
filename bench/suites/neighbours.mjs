// Exact nearest neighbours beside FAISS's flat index, among random vectors and among learnt ones.
import { readFileSync, writeFileSync } from "node:fs";
import { nearestNeighbours } from "../../dist/embeddings/neighbours.js";
import { readVectors } from "../../dist/node/formats/read-vectors.js";
import { Random } from "../../dist/random.js";
import { EMBEDDERS, EMBEDDING, writeCorpus } from "../embedders.mjs";
import { runDriver } from "../programs.mjs";

/** @import { Bench } from "../harness.mjs" */

const { dim } = EMBEDDING;
const K = 25;
const THREADS = 2;

/** @type {(from: number, end: number) => Uint32Array} */
const range = (from, end) => Uint32Array.from({ length: end - from }, (_, i) => from + i);

/**
 * The share of our neighbours that are also theirs. Rounding can swap a near tie for the last place.
 * @param {Uint32Array} ours
 * @param {Uint32Array} theirs
 */
function agreement(ours, theirs) {
  const shared = ours.filter((id, i) => theirs.subarray(i - (i % K), i - (i % K) + K).includes(id));
  return `${Math.floor((1e5 * shared.length) / ours.length) / 1e3}% the same`;
}

/**
 * The first rows of `data` are the targets, and the rest the queries.
 * @param {Bench} bench
 * @param {string} kind
 * @param {Float32Array} data
 * @param {number} targetCount
 */
async function race(bench, kind, data, targetCount) {
  const [targets, queries] = [range(0, targetCount), range(targetCount, data.length / dim)];
  const [input, output] = [bench.scratchPath("vectors.f32"), bench.scratchPath("neighbours.u32")];
  writeFileSync(input, data);
  /** @type {Uint32Array} */
  let ours;
  const longhand = () => {
    ours = nearestNeighbours({ dim, data }, queries, targets, K, { threads: THREADS, backend: "native" }).ids;
  };
  const faiss = () => {
    const cost = Number(runDriver("faiss-flat.py", [input, output, dim, targetCount, K, THREADS]));
    return { cost, note: agreement(ours, new Uint32Array(Uint8Array.from(readFileSync(output)).buffer)) };
  };
  await bench.compare({
    table: "neighbours",
    name: `${queries.length.toLocaleString("en")} queries among ${targetCount.toLocaleString("en")} ${kind} vectors`,
    unit: "queries",
    amount: queries.length,
    mostRuns: 3,
    contenders: [
      { name: "Longhand", run: longhand },
      { name: "FAISS flat", bar: `neighbours, ${kind} vectors`, run: faiss },
    ],
  });
}

/** @param {Bench} bench */
export default async function (bench) {
  const [queryCount, targetCount] = bench.quick ? [2000, 20_000] : [20_000, 200_000];
  const random = new Random(1);
  await race(
    bench,
    "random",
    new Float32Array((targetCount + queryCount) * dim).map(() => random.fraction() - 0.5),
    targetCount,
  );

  // As in training, the rarer words look for neighbours among the commoner.
  const [corpus, out] = [await writeCorpus(bench, bench.quick ? 2e5 : 9e6), bench.scratchPath("vectors.bin")];
  EMBEDDERS.Longhand({ corpus, out, loss: "hs", seed: 1 });
  const { words, vectors } = await readVectors(out);
  await race(bench, "learnt", vectors.data, Math.floor(0.6 * words.length));
}
