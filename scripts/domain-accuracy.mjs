// Prints the tables of docs/adapting.md.
// Usage: node scripts/domain-accuracy.mjs [BASE_MODEL [PART...]], where a part is a key of TABLES below.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { evaluate, loadNormalizer, train } from "../dist/index.js";
import { readGold } from "../dist/node/read-gold.js";
import { sampleTexts } from "../dist/node/records/sample-texts.js";
import { listRows } from "../dist/node/review/review.js";
import { tokenize } from "../dist/text/tokenizer.js";
import { dataPath } from "./data.mjs";
import { foodCatalogue } from "./domains/food.mjs";

/** @import { Analysis, Normalizer, TrainOptions } from "../dist/index.js" */
/** @import { ReviewRow } from "../dist/node/review/review-rows.js" */
/** @import { Labelled } from "../dist/train/labels.js" */
/** @typedef {Omit<TrainOptions, "out">} Options */

const ROW_COUNTS = [500, 2500];
const REVIEWED_ROWS = 100;
const CAUTIOUS = 0.9;
const CATALOGUE = { rows: 9000, spare: 1000, clean: 1000, seed: 2001 };
const HEADING = "| model | precision | recall | ERR |\n| --- | --- | --- | --- |";

const [base = "builtin", ...wanted] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "longhand-domain-"));
const model = join(folder, "domain.lh");

/** @param {string} name @param {readonly string[]} lines */
function write(name, lines) {
  const path = join(folder, name);
  writeFileSync(path, lines.map((line) => `${line}\n`).join(""));
  return path;
}

/**
 * Hands over the base, or the model that the options make of it.
 * @template T @param {Options | undefined} options @param {(normalizer: Normalizer) => Promise<T>} use
 */
async function withModel(options, use) {
  if (options) await train({ base, out: model, threads: 1, ...options });
  const normalizer = await loadNormalizer({ model: options ? model : base, threads: 1 });
  try {
    return await use(normalizer);
  } finally {
    normalizer.close();
  }
}

/** @param {string} name @param {{ precision: number, recall: number, err: number }} figures */
function printRow(name, { precision, recall, err }) {
  console.log(`| ${[name, ...[precision, recall, err].map((figure) => figure.toFixed(1))].join(" | ")} |`);
}

/**
 * Answers a row with each label that a fifth of its word's uses have. A change by context that the labels ever make is
 * accepted.
 * @param {ReviewRow[]} rows @param {{ input: string[], output: string[] }[]} sentences
 */
function answerRows(rows, sentences) {
  const labels = sentences.flatMap(({ input, output }) =>
    input.map((token, at) => [token.toLowerCase(), output[at].toLowerCase()]),
  );
  return rows.flatMap(({ original, status, suggestions }) => {
    const all = labels.filter(([word, label]) => word === original && label !== "").map(([, label]) => label);
    /** @param {string} label */
    const uses = (label) => all.filter((each) => each === label).length;
    const ranked = [...new Set(all)].sort((a, b) => uses(b) - uses(a));
    if (all.length === 0 || (status === "sometimes" && all.includes(suggestions[0].target))) return [];
    const readings = ranked.filter((label) => 5 * uses(label) >= all.length);
    return readings.length > 1 ? `${original}\t\t${readings.join(" | ")}` : `${original}\t${ranked[0]}\t`;
  });
}

const [GOLD, DEV] = ["train", "dev"].map((split) => dataPath(`gold/maintnorm/${split}.norm`));
const workOrders = await readGold(GOLD);

/** The rows are grouped by site, so a smaller corpus takes them at even steps. */
function rawText(rows = workOrders.length) {
  const taken = Array.from(
    { length: rows },
    (_, at) => workOrders[Math.floor((at * workOrders.length) / rows)],
  );
  return write(
    "notes.txt",
    taken.map(({ input }) => input.join(" ")),
  );
}

/** @param {string} name @param {Options} [options] */
async function report(name, options) {
  printRow(
    name,
    await withModel(options, (normalizer) => evaluate(normalizer, { gold: DEV, ignoreCase: true })),
  );
}

async function small() {
  await report("the base");
  for (const rows of ROW_COUNTS) await report(`adapted on ${rows} raw rows`, { corpus: rawText(rows) });
}

async function reviewed() {
  const corpus = rawText();
  await report(`adapted on ${workOrders.length} raw rows`, { corpus });
  const cautious = await loadNormalizer({ model, minConfidence: CAUTIOUS });
  printRow(
    `the same, \`--min-confidence ${CAUTIOUS}\``,
    await evaluate(cautious, { gold: DEV, ignoreCase: true }),
  );
  cautious.close();
  const { rows } = await listRows(await loadNormalizer({ model }), (await sampleTexts([corpus], {})).texts);
  const answers = answerRows(rows.slice(0, REVIEWED_ROWS), workOrders);
  const overrides = write("overrides.tsv", ["original\treplacement\treadings", ...answers]);
  await report(`with the top ${REVIEWED_ROWS} review rows answered`, { corpus, overrides });
}

const labelled = () => report("with every row labelled", { corpus: rawText(), gold: GOLD });

/** Each labelled form is judged by what the model most often makes of it. */
async function aircraft() {
  const [corpus, column] = [dataPath("care/aircraft-logs.csv"), ["PROBLEM", "ACTION"]];
  const lines = readFileSync(new URL("domains/aircraft-forms.tsv", import.meta.url), "utf8")
    .trim()
    .split("\n")
    .slice(1);
  const forms = new Map(
    lines
      .map((line) => line.split("\t"))
      .map(([form, right]) => [form, { right: right.split("|"), made: /** @type {string[]} */ ([]) }]),
  );
  const { texts } = await sampleTexts([corpus], { column });
  const analyses = await withModel({ corpus, column }, (normalizer) => normalizer.analyzeBatch(texts));
  texts.forEach((text, index) => {
    for (const { key, start, end } of tokenize(text)) {
      const edit = analyses[index].edits.find((each) => each.start === start);
      if (end < text.length || edit) forms.get(key)?.made.push(edit?.replacement.toLowerCase() ?? "=");
    }
  });
  /** @type {Record<string, string[]>} */
  const verdicts = { "written out rightly": [], "rightly left": [], wrong: [], missed: [] };
  for (const [form, { right, made }] of forms) {
    /** @param {string} reading */
    const uses = (reading) => made.filter((each) => each === reading).length;
    const [usual = "="] = [...new Set(made)].sort((a, b) => uses(b) - uses(a));
    if (usual === "=") verdicts[right.includes(usual) ? "rightly left" : "missed"].push(form);
    else verdicts[right.includes(usual) ? "written out rightly" : "wrong"].push(`${form} -> ${usual}`);
  }
  console.log();
  for (const [verdict, list] of Object.entries(verdicts))
    console.log(`${list.length} ${verdict}: ${list.join(", ")}`);
}

/**
 * A word is right if the edit over it holds its target. An edit may take in two words: "W/SALT".
 * @param {Labelled[]} rows @param {Analysis[]} analyses
 */
function scoreRows(rows, analyses) {
  const tally = { needed: 0, changed: 0, right: 0, harmed: 0 };
  rows.forEach(({ labels }, index) => {
    for (const { start, end, source, target } of labels) {
      const edit = analyses[index].edits.find((each) => each.start < end && start < each.end);
      const words = edit?.replacement.toLowerCase().split(" ") ?? [];
      const made = !edit
        ? source
        : edit.start < start
          ? words.at(-1)
          : edit.end > end
            ? words[0]
            : words.join(" ");
      if (target !== source) tally.needed++;
      if (made === source) continue;
      tally.changed++;
      if (made === target) tally.right++;
      else if (target === source) tally.harmed++;
    }
  });
  const { needed, changed, right, harmed } = tally;
  return {
    precision: (100 * right) / changed,
    recall: (100 * right) / needed,
    err: (100 * (right - harmed)) / needed,
  };
}

async function catalogue() {
  const made = foodCatalogue(CATALOGUE);
  const [texts, spare] = [made.corpus, made.spare].map((rows) => rows.map(({ text }) => text));
  const [corpus, clean] = [write("rows.txt", texts), write("clean.txt", made.clean)];
  for (const [name, options] of Object.entries({
    "raw rows": { corpus },
    "with clean text": { corpus, clean },
  })) {
    const analyses = await withModel(options, (normalizer) => normalizer.analyzeBatch(spare));
    printRow(`food catalogue, ${name}`, scoreRows(made.spare, analyses));
  }
}

/** In a process of its own, so that the peak of memory is this training's. */
async function million() {
  const corpus = ["tweets", "multidogo"].map((name) => dataPath(`care/care-${name}.txt.gz`));
  const program = `
    const { train } = await import(${JSON.stringify(new URL("../dist/index.js", import.meta.url))});
    const { words } = await train(${JSON.stringify({ base, corpus, out: model, threads: 1 })});
    console.log(JSON.stringify({ words, ...process.resourceUsage() }));`;
  const printed = execFileSync(process.execPath, ["--input-type=module", "-e", program], {
    encoding: "utf8",
  });
  const { words, userCPUTime, systemCPUTime, maxRSS } = JSON.parse(printed);
  const [seconds, gigabytes] = [(userCPUTime + systemCPUTime) / 1e6, (maxRSS * 1024) / 1e9];
  console.log(`\n${words} words: ${seconds.toFixed(0)} s of CPU, ${gigabytes.toFixed(2)} GB`);
}

/** @type {Record<string, () => Promise<void>>} */
const TABLES = { small, reviewed, labelled, catalogue, aircraft, million };

try {
  console.log(HEADING);
  for (const name of wanted.length > 0 ? wanted : Object.keys(TABLES)) await TABLES[name]();
} finally {
  rmSync(folder, { recursive: true });
}
