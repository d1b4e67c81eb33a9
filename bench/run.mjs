// npm run bench [-- [SUITE...] [--quick] [--runs N] [--json FILE]]
import "../dist/node/host.js";
import { readdirSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { simdLevel } from "../dist/embeddings/simd.js";
import { Bench } from "./harness.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { quick: { type: "boolean", default: false }, runs: { type: "string" }, json: { type: "string" } },
});
const suites = readdirSync(new URL("suites", import.meta.url))
  .filter((file) => file.endsWith(".mjs"))
  .map((file) => file.slice(0, -".mjs".length));
const runs = Number(values.runs ?? (values.quick ? 3 : 5));
if (positionals.some((name) => !suites.includes(name)) || !(Number.isInteger(runs) && runs > 0)) {
  console.error(`usage: npm run bench -- [${suites.join("|")}]... [--quick] [--runs N] [--json FILE]`);
  process.exit(2);
}

const machine = {
  cpu: cpus()[0]?.model,
  cores: availableParallelism(),
  simd: simdLevel("native"),
  node: process.version,
};
console.log(`${machine.cpu}, ${machine.cores} cores, SIMD ${machine.simd}, Node ${machine.node}`);
console.log(`Medians of ${runs} interleaved runs${values.quick ? " on small inputs" : ""}`);

const bench = new Bench({ quick: values.quick, runs });
process.on("exit", () => bench.close());
for (const name of positionals.length > 0 ? positionals : suites) {
  try {
    await (await import(`./suites/${name}.mjs`)).default(bench);
  } catch (error) {
    console.error(`\nthe ${name} suite failed:`, error);
    process.exitCode = 1;
  }
}
if (values.json) {
  writeFileSync(
    values.json,
    `${JSON.stringify({ machine, quick: values.quick, results: bench.results }, null, 2)}\n`,
  );
}
