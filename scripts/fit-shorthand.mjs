// Refits the numbers in src/train/adapt/weights.ts to made-up domains. Format and rebuild afterwards.
// Usage: node scripts/fit-shorthand.mjs [BASE_MODEL]
import { readFileSync, writeFileSync } from "node:fs";
import { openBase } from "./domains/base.mjs";
import { descend } from "./domains/descend.mjs";
import { examplesOf, NAMES } from "./domains/examples.mjs";

const DOMAINS = 36;
/** The weights are the mean of two fits, which is steadier on real text than either. */
const LINEAR = { units: 0, epochs: 5, rate: 0.02, decay: 0.002 };
const LAYERED = { units: 5, epochs: 8, rate: 0.02, decay: 0.0005 };

const { general, tables } = await openBase(process.argv[2] ?? "builtin");
const examples = Array.from({ length: DOMAINS }, (_, index) => examplesOf(index + 1, general, tables)).flat();
const [linear, layered] = [LINEAR, LAYERED].map((options) => descend(structuredClone(examples), options));
const rows = layered.rows.map((row, at) => row.with(0, (row[0] + linear.rows[at][0]) / 2));
const output = layered.output.map((weight) => weight / 2);
console.log(`${examples.length} forms, losses ${linear.loss.toFixed(3)} and ${layered.loss.toFixed(3)}`);

const path = new URL("../src/train/adapt/weights.ts", import.meta.url);
const listOf = (numbers) => `[${numbers.map((number) => Number(number.toFixed(3))).join(", ")}]`;
const refitted = readFileSync(path, "utf8")
  .replace(/^ {2}(\w+): \[[^\]]*\]/gm, (_, name) => `  ${name}: ${listOf(rows[NAMES.indexOf(name)])}`)
  .replace(/(OUTPUT.* = )\[[^\]]*\]/, `$1${listOf(output)}`);
writeFileSync(path, refitted);
