// The whole command on a large file, beside the call that takes its lines one by one. Both have one thread.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { loadNormalizer } from "../../dist/index.js";
import { CLI, runProgram } from "../programs.mjs";
import { countWords, dataPath } from "../texts.mjs";

/** @param {import("../harness.mjs").Bench} bench */
export default async function (bench) {
  const megabytes = bench.quick ? 2 : 100;
  const noisy = Buffer.concat(
    readdirSync(dataPath("noisy")).map((name) => gunzipSync(readFileSync(dataPath(`noisy/${name}`)))),
  );
  const bytes = noisy.subarray(0, noisy.indexOf("\n", megabytes * 1e6) + 1);
  const [input, out] = ["noisy.txt", "clean.txt"].map((name) => bench.scratchPath(name));
  writeFileSync(input, bytes);
  const lines = bytes.toString().split("\n");

  const lineByLine = async () => {
    const normalizer = await loadNormalizer({ backend: "native", threads: 1 });
    const start = performance.now();
    lines.map((line) => normalizer.normalize(line));
    const cost = (performance.now() - start) / 1000;
    normalizer.close();
    return { cost };
  };
  const command = () => void runProgram(process.execPath, [CLI, input, "--threads", 1, "--out", out]);
  await bench.compare({
    table: "files",
    name: `${megabytes} MB of noisy text`,
    unit: "words",
    amount: countWords(lines),
    mostRuns: 2,
    contenders: [
      { name: "`normalize`, line by line", run: lineByLine },
      { name: "the command, with its start", isVariant: true, run: command },
    ],
  });
}
