// Refits the numbers in src/train/domain/weights.ts to made-up domains. Format and rebuild afterwards.
// Usage: node scripts/fit-shorthand.mjs [BASE_MODEL]
import { readFileSync, writeFileSync } from "node:fs";
import { openBase } from "./domains/base.mjs";
import { fitScorer } from "./domains/descend.mjs";
import { examplesOf, NAMES } from "./domains/examples.mjs";
import { Stock } from "./domains/jargon.mjs";
import { madeUpDomain } from "./domains/made-up.mjs";

const DOMAINS = 120;
/** One domain in so many is read as by a base with no context network. */
const PLAIN_ONE_IN = 11;
const DESCENTS = [
  { units: 0, epochs: 5, rate: 0.02, decay: 0.002 },
  { units: 8, epochs: 8, rate: 0.02, decay: 0.0005 },
];

const { general, plain, tables } = await openBase(process.argv[2] ?? "builtin");
const stock = new Stock(general);
const examples = Array.from({ length: DOMAINS }, (_, index) => index + 1).flatMap((seed) =>
  examplesOf(madeUpDomain(seed, stock), seed % PLAIN_ONE_IN === 0 ? plain : general, tables),
);
const { rows, output, losses } = fitScorer(examples, DESCENTS);
console.log(`${examples.length} forms, losses ${losses.map((loss) => loss.toFixed(3)).join(", ")}`);

const path = new URL("../src/train/domain/weights.ts", import.meta.url);
/** @param {number[]} numbers */
const listOf = (numbers) => `[${numbers.map((number) => Number(number.toFixed(3))).join(", ")}]`;
const refitted = readFileSync(path, "utf8")
  .replace(/^ {2}(\w+): \[[^\]]*\]/gm, (_, name) => `  ${name}: ${listOf(rows[NAMES.indexOf(name)])}`)
  .replace(/(OUTPUT.* = )\[[^\]]*\]/, `$1${listOf(output)}`);
writeFileSync(path, refitted);
