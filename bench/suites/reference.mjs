// The vector kernels at each SIMD level, beside the reference.
import { nearestNeighbours } from "../../dist/embeddings/neighbours.js";
import { simdLevel, simdLevels } from "../../dist/embeddings/simd.js";
import { trainEmbeddings } from "../../dist/embeddings/train-embeddings.js";
import { Random } from "../../dist/random.js";
import { corpusLines, encodeLines } from "../word-corpus.mjs";

const DIM = 100;

/** Each loss's title, and its tokens for the native backend and for the reference. */
const LOSSES = /** @type {const} */ ([
  ["CBOW, negative sampling", "ns", 1e6, 1e5],
  ["the ranking network", "ranking", 5e4, 3e3],
]);

/**
 * @param {(amount: number, backend: "native" | "reference") => unknown} work
 * @param {number} nativeAmount
 * @param {number} referenceAmount
 * @returns {import("../harness.mjs").Contender[]}
 */
function contenders(work, nativeAmount, referenceAmount) {
  const native = Array.from(new Set([simdLevel("native"), ...simdLevels().toReversed()]), (level) => ({
    name: `\`${level}\``,
    amount: nativeAmount,
    isVariant: true,
    run() {
      const before = process.env.LONGHAND_SIMD ?? "";
      process.env.LONGHAND_SIMD = level;
      work(nativeAmount, "native");
      process.env.LONGHAND_SIMD = before;
    },
  }));
  const run = () => void work(referenceAmount, "reference");
  return [...native, { name: "reference", amount: referenceAmount, isVariant: true, run }];
}

/** @param {import("../harness.mjs").Bench} bench */
export default async function (bench) {
  const scale = bench.quick ? 0.1 : 1;
  const shared = { table: "reference", mostRuns: 3 };
  const { tokens, counts } = encodeLines(await corpusLines(1e6 * scale), 10);
  for (const [name, loss, native, reference] of LOSSES) {
    const options = { loss, dim: DIM, window: 5, epochs: 1, threads: 1, seed: 1 };
    /** @type {Parameters<typeof contenders>[0]} */
    const train = (amount, backend) =>
      trainEmbeddings([tokens.subarray(0, amount)], counts, options, backend);
    await bench.compare({
      ...shared,
      name,
      unit: "tokens",
      contenders: contenders(train, native * scale, reference * scale),
    });
  }

  const random = new Random(1);
  const ids = new Uint32Array(50_000 * scale).map((_, id) => id);
  const vectors = { dim: DIM, data: new Float32Array(ids.length * DIM).map(() => random.fraction() - 0.5) };
  /** @type {Parameters<typeof contenders>[0]} */
  const search = (amount, backend) =>
    nearestNeighbours(vectors, ids.subarray(0, amount), ids, 25, { threads: 1, backend });
  await bench.compare({
    ...shared,
    name: `top 25 among ${ids.length.toLocaleString("en")} random vectors`,
    unit: "queries",
    contenders: contenders(search, 1024, 32),
  });
}
