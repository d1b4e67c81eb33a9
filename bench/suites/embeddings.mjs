// Each embedding loss: native at each SIMD level beside the reference.
import "../../dist/node/host.js";
import { simdLevel, simdLevels } from "../../dist/embeddings/simd.js";
import { trainEmbeddings } from "../../dist/embeddings/train-embeddings.js";
import { corpusLines, encodeLines } from "../word-corpus.mjs";

/** Tokens for the native backend and for the reference, with the full input. */
const TOKENS = { ns: [2e6, 4e5], hs: [2e6, 4e5], ranking: [2e5, 1e4] };

function atLevel(level, work) {
  const before = process.env.LONGHAND_SIMD ?? "";
  process.env.LONGHAND_SIMD = level;
  work();
  process.env.LONGHAND_SIMD = before;
}

export default async function (bench) {
  const scale = bench.quick ? 0.1 : 1;
  const { tokens, counts } = encodeLines(await corpusLines(bench, 2e6 * scale), 10);
  const levels = new Set([simdLevel(), ...simdLevels().toReversed()]);
  for (const [loss, sizes] of Object.entries(TOKENS)) {
    const [native, reference] = sizes.map((size) => tokens.subarray(0, size * scale));
    const options = { loss, dim: 100, window: 5, epochs: 1, threads: 1, seed: 1 };
    const train = (block, backend) => trainEmbeddings([block], counts, options, backend);
    await bench.compare({
      name: `embedding with ${loss}, 100 dimensions, 1 thread`,
      amount: native.length,
      unit: "tokens",
      contenders: [
        ...Array.from(levels, (level) => ({
          name: `native ${level}`,
          run: () => atLevel(level, () => train(native, "native")),
        })),
        { name: "reference", amount: reference.length, run: () => train(reference, "reference") },
      ],
    });
  }
}
