// Refits the numbers in src/train/adapt/weights.ts to made-up domains. Format and rebuild afterwards.
// Usage: node scripts/fit-shorthand.mjs [BASE_MODEL]
import { readFileSync, writeFileSync } from "node:fs";
import { openBase } from "./domains/base.mjs";
import { descend } from "./domains/descend.mjs";
import { examplesOf, NAMES } from "./domains/examples.mjs";

const DOMAINS = 60;
const DESCENT = { units: 6, epochs: 12, rate: 0.02, decay: 0.0005 };

const { general, tables } = await openBase(process.argv[2] ?? "builtin");
const examples = Array.from({ length: DOMAINS }, (_, index) => examplesOf(index + 1, general, tables)).flat();
const { rows, output, loss } = descend(examples, DESCENT);
console.log(`${examples.length} forms, loss ${loss.toFixed(3)}`);

const path = new URL("../src/train/adapt/weights.ts", import.meta.url);
const listOf = (numbers) => `[${numbers.map((number) => Number(number.toFixed(3))).join(", ")}]`;
const refitted = readFileSync(path, "utf8")
  .replace(/^ {2}(\w+): \[[^\]]*\]/gm, (_, name) => `  ${name}: ${listOf(rows[NAMES.indexOf(name)])}`)
  .replace(/(OUTPUT.* = )\[[^\]]*\]/, `$1${listOf(output)}`);
writeFileSync(path, refitted);
