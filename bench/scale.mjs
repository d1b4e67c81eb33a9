// node bench/scale.mjs train|normalize|sentence [TIMES...]: CPU time and peak memory at 1 and 10 times the size,
// on one thread. It needs the data folder and GNU time. docs/scale.md describes each.
import "../dist/node/host.js";
import { spawnSync } from "node:child_process";
import { appendFileSync, statSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readTexts } from "../dist/node/records/read-texts.js";
import { Random } from "../dist/random.js";
import { dataPath } from "../scripts/data.mjs";
import { Bench } from "./harness.mjs";
import { CLI } from "./programs.mjs";

/** The cheapest settings that leave in every stage. */
const TRAINING = { memory: 2048, threads: 1, loss: "ns", epochs: 1, dim: 16, networkExamples: 100_000 };
const STAGES = fileURLToPath(new URL("drivers/train-stages.mjs", import.meta.url));
/** In each copy but the first, a letter is changed in about every this many bytes, so that new words keep coming. */
const PERTURBED_BYTES = 256;
const NORMALIZED_BYTES = 100e6;
/** It takes next to no time to read, so that a gigabyte takes a minute. */
const LINK = `https://example.com/${"a".repeat(2000)}`;
const DOUBTFUL = "u r c b4 ur 2 wat da n thx pls wit ppl abt bc tmrw nite gud wen dat".split(" ");
const SENTENCE_WORDS = 30_000;

const bench = new Bench({ quick: false, runs: 1 });
process.on("exit", () => bench.close());
const input = bench.scratchPath("input.txt");
const random = new Random(1);
const [A, LETTERS] = ["a".charCodeAt(0), 26];

/** @param {Buffer} text */
function perturbed(text) {
  const copy = Buffer.from(text);
  for (let at = random.below(PERTURBED_BYTES); at < copy.length; at += 1 + random.below(2 * PERTURBED_BYTES))
    if (copy[at] >= A && copy[at] < A + LETTERS) copy[at] = A + random.below(LETTERS);
  return copy;
}

/** @param {number} copies */
async function writeCorpus(copies) {
  const parts = [];
  for await (const lines of readTexts([dataPath("noisy")])) parts.push(Buffer.from(`${lines.join("\n")}\n`));
  const text = Buffer.concat(parts);
  writeFileSync(input, text);
  for (let copy = 1; copy < copies; copy++) appendFileSync(input, perturbed(text));
}

/**
 * Each writes the input at so many times the size, and returns the arguments for Node.js.
 * @type {Record<string, (times: number) => Promise<string[]>>}
 */
const WORKS = {
  async train(times) {
    await writeCorpus(times);
    const [recipe, out] = ["recipe.json", "model.lh"].map((name) => bench.scratchPath(name));
    const clean = dataPath("clean/simple-wikipedia.txt.gz");
    writeFileSync(recipe, JSON.stringify({ ...TRAINING, corpus: input, clean, out }));
    return [STAGES, recipe];
  },
  async normalize(times) {
    writeFileSync(input, "");
    for await (const lines of readTexts([dataPath("noisy")])) {
      appendFileSync(input, lines.map((line) => `${line} ${LINK}\n`).join(""));
      if (statSync(input).size >= times * NORMALIZED_BYTES) break;
    }
    return [CLI, "normalize", "--threads", "1", "--out", "/dev/null", input];
  },
  async sentence(times) {
    const words = Array.from(
      { length: times * SENTENCE_WORDS },
      () => DOUBTFUL[random.below(DOUBTFUL.length)],
    );
    writeFileSync(input, words.join(" "));
    return [CLI, "normalize", "--threads", "1", "--out", "/dev/null", input];
  },
};

/** @param {string[]} args */
function measure(args) {
  const { status, stderr } = spawnSync(
    "time",
    ["-f", "%U %S %M", process.execPath, ...process.execArgv, ...args],
    {
      encoding: "utf8",
      stdio: ["ignore", "inherit", "pipe"],
    },
  );
  if (status !== 0) throw new Error(stderr);
  const [user, system, kilobytes] = stderr.trim().split(/\s/).slice(-3).map(Number);
  return { "CPU seconds": user + system, "peak MB": kilobytes / 1024 };
}

const [work, ...sizes] = process.argv.slice(2);
if (!Object.hasOwn(WORKS, work)) {
  console.error(`usage: node bench/scale.mjs ${Object.keys(WORKS).join("|")} [TIMES...]`);
  process.exit(2);
}
for (const times of sizes.length > 0 ? sizes.map(Number) : [1, 10]) {
  const args = await WORKS[work](times);
  bench.report(`${work}, ${times} x`, { "input MB": statSync(input).size / 1e6, ...measure(args) });
}
