// node bench/scale.mjs normalize|train [TIMES...]: time and peak memory of the command at 1 and 10 times the
// size. It needs the data folder and GNU time, and the larger runs take minutes.
import "../dist/node/host.js";
import { spawnSync } from "node:child_process";
import { appendFileSync, statSync, writeFileSync } from "node:fs";
import { readTexts } from "../dist/node/records/read-texts.js";
import { Random } from "../dist/random.js";
import { dataPath } from "../scripts/data.mjs";
import { Bench } from "./harness.mjs";
import { CLI } from "./programs.mjs";

const NORMALIZED_BYTES = 100e6;
/** In each copy but the first, one line in this many has a letter changed, so that new words keep coming. */
const PERTURBED_ONE_IN = 4;

function perturb(line, random) {
  const at = random.below(line.length);
  if (random.below(PERTURBED_ONE_IN) > 0 || !/[a-z]/.test(line[at] ?? "")) return line;
  return line.slice(0, at) + String.fromCharCode(97 + random.below(26)) + line.slice(at + 1);
}

/** Writes copies of the noisy corpus, each cut off at `bytes`. */
async function writeCorpus(path, copies, bytes) {
  const random = new Random(1);
  writeFileSync(path, "");
  for (let copy = 0; copy < copies; copy++) {
    for await (const lines of readTexts([dataPath("noisy")])) {
      appendFileSync(
        path,
        `${(copy === 0 ? lines : lines.map((line) => perturb(line, random))).join("\n")}\n`,
      );
      if (statSync(path).size >= (copy + 1) * bytes) break;
    }
  }
}

function measure(args) {
  const { status, stderr } = spawnSync("time", ["-f", "%e %U %S %M", process.execPath, CLI, ...args], {
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (status !== 0) throw new Error(stderr);
  const [seconds, user, system, kilobytes] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return { seconds, "CPU seconds": user + system, "peak MB": kilobytes / 1024 };
}

const [work, ...times] = process.argv.slice(2);
const bench = new Bench({});
process.on("exit", () => bench.close());
const input = bench.scratchPath("corpus.txt");
const COMMANDS = {
  normalize: () => ["normalize", input],
  train: () => [
    "train",
    input,
    "--clean",
    dataPath("clean"),
    "--memory",
    "512",
    "--out",
    bench.scratchPath("model.lh"),
  ],
};
if (!Object.hasOwn(COMMANDS, work)) {
  console.error("usage: node bench/scale.mjs normalize|train [TIMES...]");
  process.exit(2);
}
for (const copies of times.length > 0 ? times.map(Number) : [1, 10]) {
  await writeCorpus(input, copies, work === "normalize" ? NORMALIZED_BYTES : Number.POSITIVE_INFINITY);
  bench.report(`${work}, ${copies} x`, {
    "input MB": statSync(input).size / 1e6,
    ...measure(COMMANDS[work]()),
  });
}
