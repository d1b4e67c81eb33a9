// The time of `longhand embed` beside gensim's. vector-quality.mjs scores what they learn.
import { EMBEDDERS, EMBEDDING, TASKS, writeCorpus } from "../embedders.mjs";

/** @param {import("../harness.mjs").Bench} bench */
export default async function (bench) {
  for (const { title, loss, words: fullSize } of TASKS) {
    const words = bench.quick ? fullSize / 50 : fullSize;
    const [corpus, out] = [await writeCorpus(bench, words), bench.scratchPath("vectors.bin")];
    await bench.compare({
      table: "embed",
      name: `${title}, ${words / 1e6}M words`,
      unit: "words",
      amount: words * EMBEDDING.epochs,
      mostRuns: 2,
      contenders: Object.entries(EMBEDDERS).map(([name, embed]) => ({
        name,
        bar: name === "gensim" ? `embed, ${title}` : undefined,
        run: (round) => embed({ corpus, out, loss, seed: round + 1 }),
      })),
    });
  }
}
