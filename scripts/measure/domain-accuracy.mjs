// Prints the table of adapting in docs/accuracy.md. Run scripts/build/readings/fit.mjs first, for the scorers that leave a domain out.
// Usage: node scripts/measure/domain-accuracy.mjs [--shipped] [BASE_MODEL [PART...]], where a part is a key of PARTS below.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { evaluate, loadNormalizer, train } from "../../dist/index.js";
import { readGold } from "../../dist/node/read-gold.js";
import { tokenize } from "../../dist/text/tokenizer.js";
import { alignGold } from "../../dist/train/labels.js";
import { FITTED, LABELLED, readDomain, scorerWithout } from "../build/readings/domains.mjs";
import { readFoods } from "../build/readings/foods.mjs";
import { dataPath } from "../data.mjs";
import { scoreUses, withOneAnswer } from "./score-uses.mjs";

/** @import { TrainOptions } from "../../dist/index.js" */
/** @import { Row } from "./score-uses.mjs" */

const FEW_ROWS = 2500;
/** Of the catalogue's rows, one in so many gives its long form as clean text. */
const CLEAN_ONE_IN = 4;

const usesShipped = process.argv.includes("--shipped");
const [base = "builtin", ...wanted] = process.argv.slice(2).filter((each) => each !== "--shipped");
const folder = mkdtempSync(join(tmpdir(), "longhand-domain-"));
const model = join(folder, "domain.lh");
const [GOLD, DEV] = ["train", "dev"].map((split) => dataPath(`gold/maintnorm/${split}.norm`));

/** @param {string} name @param {readonly string[]} lines */
function write(name, lines) {
  const path = join(folder, name);
  writeFileSync(path, lines.map((line) => `${line}\n`).join(""));
  return path;
}

/** Adapts the base with the scorer that never saw the domain, or else with the shipped one. @param {string} domain @param {Partial<TrainOptions>} options */
async function adapt(domain, options) {
  const scorer = FITTED.includes(domain) && !usesShipped ? scorerWithout(domain) : undefined;
  await train({
    base,
    out: model,
    threads: 1,
    ...options,
    recipe: write("recipe.json", [JSON.stringify({ scorer })]),
  });
}

/** With `gold`, the first three figures are those of `longhand eval`. @param {string} name @param {readonly Row[]} rows @param {string} [gold] */
async function report(name, rows, gold, path = model) {
  const normalizer = await loadNormalizer({ model: path, threads: 1 });
  const byUses = scoreUses(rows, await normalizer.analyzeBatch(rows.map(({ text }) => text)));
  const { precision, recall, err } = gold ? await evaluate(normalizer, { gold, ignoreCase: true }) : byUses;
  normalizer.close();
  const figures = [precision, recall, err, byUses.surePrecision].map((figure) => figure.toFixed(1));
  console.log(`| ${name} | ${figures.join(" | ")} of ${byUses.sure} |`);
}

/** The rows are grouped by site, so a smaller corpus takes them at even steps. @param {string} name @param {Partial<TrainOptions>} [options] */
async function orders(name, options = {}, most = Number.POSITIVE_INFINITY) {
  const { texts } = await readDomain("orders");
  const rows = Math.min(most, texts.length);
  const taken = Array.from({ length: rows }, (_, at) => texts[Math.floor((at * texts.length) / rows)]);
  await adapt("orders", { corpus: write("orders.txt", taken), ...options });
  await report(`work orders, ${name}`, await devRows(), DEV);
}

const devRows = async () => (await readGold(DEV)).map(alignGold).map(withOneAnswer);

/** Rows whose long form is given are not scored. @param {boolean} hasClean */
async function foods(hasClean) {
  const all = readFoods();
  /** @param {unknown} _ @param {number} row */
  const isGiven = (_, row) => hasClean && row % CLEAN_ONE_IN === 0;
  const clean = hasClean
    ? write(
        "long.txt",
        all.filter(isGiven).map(({ long }) => long),
      )
    : undefined;
  await adapt("foods", {
    corpus: write(
      "foods.txt",
      all.map(({ text }) => text),
    ),
    clean,
  });
  const scored = all.filter((each, row) => !isGiven(each, row)).map(withOneAnswer);
  await report(`foods, ${hasClean ? "a quarter of the long forms as `--clean`" : "raw rows"}`, scored);
}

/** @param {string} name */
async function labelled(name) {
  const { texts, answers } = await readDomain(name);
  await adapt(name, {
    corpus: write(
      "rows.txt",
      texts.map((text) => text.replace(/\n/g, " ")),
    ),
  });
  const rows = texts.map((text) => ({
    text,
    uses: tokenize(text).flatMap(({ key, start, end }) => {
      const answer = answers.get(key);
      return answer ? { start, end, form: key, right: [...answer.shares.keys()] } : [];
    }),
  }));
  await report(name, rows);
}

/** In a process of its own, so that the peak of memory is this training's. */
async function million() {
  const corpus = ["tweets", "multidogo"].map((name) => dataPath(`care/care-${name}.txt.gz`));
  const program = `
    const { train } = await import(${JSON.stringify(new URL("../../dist/index.js", import.meta.url))});
    const { words } = await train(${JSON.stringify({ base, corpus, out: model, threads: 1 })});
    console.log(JSON.stringify({ words, ...process.resourceUsage() }));`;
  const printed = execFileSync(process.execPath, ["--input-type=module", "-e", program], {
    encoding: "utf8",
  });
  const { words, userCPUTime, systemCPUTime, maxRSS } = JSON.parse(printed);
  const [seconds, gigabytes] = [(userCPUTime + systemCPUTime) / 1e6, (maxRSS * 1024) / 1e9];
  console.log(`\n${words} words: ${seconds.toFixed(0)} s of CPU, ${gigabytes.toFixed(2)} GB`);
}

const overrides = fileURLToPath(new URL("orders-answers.csv", import.meta.url));

/** @type {Record<string, () => Promise<void>>} */
const PARTS = {
  base: async () => report("work orders, not adapted", await devRows(), DEV, base),
  few: () => orders(`${FEW_ROWS} raw rows`, {}, FEW_ROWS),
  orders: () => orders("all raw rows"),
  reviewed: () => orders("100 review rows answered", { overrides }),
  gold: () => orders("every row labelled", { gold: GOLD }),
  foods: () => foods(false),
  clean: () => foods(true),
  ...Object.fromEntries(Object.keys(LABELLED).map((name) => [name, () => labelled(name)])),
  million,
};

try {
  console.log("| text | precision | recall | ERR | right at 0.95 or more |\n| --- | --- | --- | --- | --- |");
  for (const name of wanted.length > 0 ? wanted : Object.keys(PARTS)) await PARTS[name]();
} finally {
  rmSync(folder, { recursive: true });
}
