// npm run bench [-- [SUITE...] [--quick] [--runs N] [--json FILE] [--write]]
// With --write, the suites' tables replace those of docs/performance.md. A run of all suites redraws the chart too.
import "../dist/node/host.js";
import { writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { simdLevel } from "../dist/embeddings/simd.js";
import { chartOf } from "./chart.mjs";
import { Bench } from "./harness.mjs";
import { benchPath } from "./programs.mjs";
import { rewritePage, tableOf } from "./tables.mjs";

const SUITES = [
  "normalize",
  "files",
  "start",
  "layers",
  "serve",
  "lattices",
  "embed",
  "neighbours",
  "reference",
];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    quick: { type: "boolean", default: false },
    runs: { type: "string" },
    json: { type: "string" },
    write: { type: "boolean", default: false },
  },
});
const runs = Number(values.runs ?? (values.quick ? 2 : 5));
if (positionals.some((name) => !SUITES.includes(name)) || !(Number.isInteger(runs) && runs > 0)) {
  console.error(
    `usage: npm run bench -- [${SUITES.join("|")}]... [--quick] [--runs N] [--json FILE] [--write]`,
  );
  process.exit(2);
}

const machine =
  `Measured on ${availableParallelism()} cores of an ${cpus()[0]?.model}, with the \`${simdLevel("native")}\` kernels, ` +
  `under Node ${process.versions.node}${values.quick ? ", on the small inputs of `--quick`" : ""}.`;
console.log(machine);

const bench = new Bench({ quick: values.quick, runs });
process.on("exit", () => bench.close());
for (const name of positionals.length > 0 ? positionals : SUITES) {
  const start = performance.now();
  try {
    await bench.attempt(name, async () => (await import(`./suites/${name}.mjs`)).default(bench));
  } catch (error) {
    console.error(`\nthe ${name} suite failed:`, error);
    process.exitCode = 1;
  }
  console.log(`\nthe ${name} suite took ${Math.round((performance.now() - start) / 1000)} s`);
}

const { results, skipped } = bench;
if (values.json) writeFileSync(values.json, `${JSON.stringify({ machine, results, skipped }, null, 2)}\n`);
if (values.write && (process.exitCode || skipped.length > 0)) {
  console.error("\nthe docs are unchanged, as a part of the run failed or was skipped");
  process.exitCode = 1;
} else if (values.write) {
  const tables = results.map(({ table }) => [
    table,
    tableOf(results.filter((result) => result.table === table)),
  ]);
  rewritePage("performance.md", { machine, ...Object.fromEntries(tables) });
  if (positionals.length === 0) writeFileSync(benchPath("../docs/speed.svg"), chartOf(results));
}
