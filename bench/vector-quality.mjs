// node bench/vector-quality.mjs [SEEDS]: scores our vectors and gensim's, by each loss, and rewrites their
// table in docs/performance.md. gensim's vectors are kept among the peers, so only the first run takes long.
import { readFileSync } from "node:fs";
import { EMBEDDERS, EMBEDDING, GENSIM_RATE, TASKS, writeCorpus } from "./embedders.mjs";
import { Bench } from "./harness.mjs";
import { cachedFile } from "./programs.mjs";
import { markdownTable, rewritePage } from "./tables.mjs";
import { RATED_SETS, wordSimilarity } from "./word-similarity.mjs";

const seeds = Number(process.argv[2] ?? 5);
if (!(Number.isInteger(seeds) && seeds > 0)) {
  console.error("usage: node bench/vector-quality.mjs [SEEDS]");
  process.exit(2);
}

/** @param {number[]} scores */
function summary(scores) {
  const mean = scores.reduce((sum, score) => sum + score) / scores.length;
  return `${mean.toFixed(3)} (${Math.min(...scores).toFixed(3)} to ${Math.max(...scores).toFixed(3)})`;
}

const bench = new Bench({});
process.on("exit", () => bench.close());
const corpus = await writeCorpus(bench, TASKS[0].words);
const rows = [];
for (const { title, loss } of TASKS) {
  /** @type {Record<keyof typeof EMBEDDERS, number[][]>} */
  const scores = { Longhand: [], gensim: [] };
  for (let seed = 1; seed <= seeds; seed++) {
    const ours = bench.scratchPath("vectors.bin");
    EMBEDDERS.Longhand({ corpus, out: ours, loss, seed });
    const inputs = [readFileSync(corpus), JSON.stringify([EMBEDDING, loss, GENSIM_RATE[loss], seed])];
    const theirs = await cachedFile("gensim.bin", inputs, (out) =>
      EMBEDDERS.gensim({ corpus, out, loss, seed }),
    );
    scores.Longhand.push(await wordSimilarity(ours));
    scores.gensim.push(await wordSimilarity(theirs));
    console.error(`${loss}, seed ${seed}:`, scores.Longhand.at(-1), "beside", scores.gensim.at(-1));
  }
  for (const [name, bySeed] of Object.entries(scores))
    rows.push([
      title,
      name,
      `${seeds}`,
      ...bySeed[0].map((_, set) => summary(bySeed.map((score) => score[set]))),
    ]);
}
const table = markdownTable(["loss", "program", "seeds", ...Object.keys(RATED_SETS)], rows);
console.log(table);
rewritePage("performance.md", { "vector-quality": table });
