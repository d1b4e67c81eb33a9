// What a vocabulary and a pack add to loading and to normalizing. Costs are seconds of processor time.
import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { loadNormalizer } from "../../dist/index.js";
import { dataPath } from "../../scripts/data.mjs";
import { runDriver } from "../programs.mjs";
import { countWords, sampleOf, TEXTS } from "../texts.mjs";

const ENTRIES = 100_000;

/** @param {import("../harness.mjs").Bench} bench */
export default async function (bench) {
  const names = gunzipSync(readFileSync(dataPath("names/surnames.txt.gz")))
    .toString()
    .split("\n");
  const vocabulary = bench.scratchPath("vocabulary.txt");
  writeFileSync(vocabulary, names.slice(0, ENTRIES).join("\n"));
  const layers = Object.entries({
    "no layer": {},
    "a vocabulary of 100,000 names": { vocabulary },
    "the support pack": { domain: "support" },
    "the maintenance pack": { domain: "maintenance" },
  });
  await bench.compare({
    table: "layers",
    name: "loading, in a new process",
    unit: "s",
    contenders: layers.map(([name, options]) => ({
      name,
      isVariant: name !== "no layer",
      run: () => ({ cost: Number(runDriver("load-time.mjs", [JSON.stringify(options)])) }),
    })),
  });

  const all = await TEXTS.tweets();
  const lines = sampleOf(all, countWords(all) * (bench.quick ? 0.2 : 1));
  await bench.compare({
    table: "layers",
    name: `tweets, ${countWords(lines).toLocaleString("en")} words`,
    unit: "words",
    amount: countWords(lines),
    contenders: layers.map(([name, options]) => ({
      name,
      isVariant: name !== "no layer",
      async run() {
        const normalizer = await loadNormalizer({ backend: "native", threads: 1, ...options });
        const start = process.cpuUsage();
        for (const line of lines) normalizer.normalize(line);
        const { user, system } = process.cpuUsage(start);
        normalizer.close();
        return { cost: (user + system) / 1e6 };
      },
    })),
  });
}
