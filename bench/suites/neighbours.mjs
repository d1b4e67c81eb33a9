// Exact nearest neighbours: native beside the reference, and beside FAISS's flat index.
import "../../dist/node/host.js";
import { readFileSync, writeFileSync } from "node:fs";
import { nearestNeighbours } from "../../dist/embeddings/neighbours.js";
import { Random } from "../../dist/random.js";
import { peakFlops } from "../peak-flops.mjs";
import { hasPythonModule, INSTALL_HINT, runPython } from "../programs.mjs";

const DIM = 100;
const K = 25;
const THREADS = 2;

const range = (from, length) => Uint32Array.from({ length }, (_, i) => from + i);

/** The share of our neighbours that are also theirs. Rounding can swap a near tie for the last place. */
function agreement(ours, theirs) {
  const shared = ours.filter((id, i) => theirs.subarray(i - (i % K), i - (i % K) + K).includes(id));
  return `${((100 * shared.length) / ours.length).toFixed(4)}%`;
}

export default async function (bench) {
  const [queryCount, targetCount] = bench.quick ? [2000, 50_000] : [20_000, 200_000];
  const random = new Random(1);
  const data = new Float32Array((targetCount + queryCount) * DIM).map(() => random.fraction() - 0.5);
  const targets = range(0, targetCount);
  const search = (count, backend, threads) =>
    nearestNeighbours({ dim: DIM, data }, range(targetCount, count), targets, K, { threads, backend }).ids;
  const flop = (count) => 2 * count * targetCount * DIM;

  await bench.compare({
    name: `exact top ${K} of ${targetCount} x ${DIM}, 1 thread`,
    unit: "FLOP",
    contenders: [
      { name: "native", amount: flop(1024), run: () => search(1024, "native", 1) },
      { name: "reference", amount: flop(32), run: () => search(32, "reference", 1) },
    ],
  });

  const hasFaiss = hasPythonModule("faiss");
  if (!hasFaiss) bench.skip("FAISS", INSTALL_HINT);
  const [input, output] = [bench.scratchPath("vectors.f32"), bench.scratchPath("neighbours.u32")];
  writeFileSync(input, data);
  let ours;
  const runFaiss = () => {
    const seconds = Number(runPython("faiss-flat.py", [input, output, DIM, targetCount, K, THREADS]));
    const theirs = new Uint32Array(Uint8Array.from(readFileSync(output)).buffer);
    return { seconds, notes: { "same neighbours": agreement(ours, theirs) } };
  };
  const rows = await bench.compare({
    name: `exact top ${K}, ${queryCount} x ${targetCount} x ${DIM}, ${THREADS} threads`,
    amount: flop(queryCount),
    unit: "FLOP",
    contenders: [
      {
        name: "longhand",
        run: () => {
          ours = search(queryCount, "native", THREADS);
        },
      },
      hasFaiss && { name: "FAISS flat", run: runFaiss },
    ],
  });

  // We can pass 100%: the scan is in 16-bit integers, and only close targets are scored in full.
  const peak = peakFlops(bench);
  if (peak === undefined) return;
  const shares = rows.map(({ name, rate }) => [name, `${Math.round((100 * rate) / (THREADS * peak))}%`]);
  bench.report(`share of the floating-point peak of ${THREADS} cores`, {
    "peak FLOP/s": THREADS * peak,
    ...Object.fromEntries(shares),
  });
}
