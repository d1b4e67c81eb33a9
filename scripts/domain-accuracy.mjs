// Prints the accuracy tables of docs/adapting.md, and the top pairs of the unlabelled care sets.
// Usage: node scripts/domain-accuracy.mjs [DATA_FOLDER]
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { evaluate, loadNormalizer, train } from "../dist/index.js";
import { readGold } from "../dist/node/read-gold.js";
import { review } from "../dist/node/review/review.js";

const ROW_COUNTS = [500, 1000, 2500, 5000];
const REVIEWED_ROWS = 100;
const TOP_PAIRS = 40;

const data = process.argv[2] ?? process.env.LONGHAND_DATA ?? "../shared/data";
const [gold, dev] = ["train", "dev"].map((split) => join(data, `gold/maintnorm/${split}.norm`));
const sentences = await readGold(gold);
const folder = mkdtempSync(join(tmpdir(), "longhand-domain-"));
const [model, page] = ["domain.lh", "review.html"].map((name) => join(folder, name));

function write(name, lines) {
  const path = join(folder, name);
  writeFileSync(path, lines.map((line) => `${line}\n`).join(""));
  return path;
}

/** The rows are grouped by site, so a smaller corpus takes them at even steps. */
function rawText(rows) {
  const taken = Array.from(
    { length: rows },
    (_, at) => sentences[Math.floor((at * sentences.length) / rows)],
  );
  return write(
    "notes.txt",
    taken.map(({ input }) => input.join(" ")),
  );
}

async function report(name, path) {
  const normalizer = await loadNormalizer({ model: path });
  const { precision, recall, err } = await evaluate(normalizer, { gold: dev, ignoreCase: true });
  normalizer.close();
  console.log(`| ${[name, ...[precision, recall, err].map((figure) => figure.toFixed(1))].join(" | ")} |`);
}

async function adaptAndReport(name, options) {
  await train({ base: "builtin", out: model, ...options });
  await report(name, model);
}

/** What the labels make of a word, commonest first. */
function labelsOf(word) {
  const counts = new Map();
  for (const { input, output } of sentences) {
    input.forEach((token, at) => {
      const label = output[at].toLowerCase();
      if (token.toLowerCase() === word && label !== "") counts.set(label, (counts.get(label) ?? 0) + 1);
    });
  }
  return [...counts].sort(([, a], [, b]) => b - a).map(([label]) => label);
}

/** Answers each row with its commonest label. A change by context that the labels ever make is accepted. */
function answerRows(rows) {
  return rows.flatMap(({ original, status, suggestions }) => {
    const labels = labelsOf(original);
    const isAccepted = status === "sometimes" && labels.includes(suggestions[0].target);
    return isAccepted || labels.length === 0 ? [] : [`${original}\t${labels[0]}`];
  });
}

async function printTopPairs(file, column) {
  const corpus = join(data, "care", file);
  await train({ corpus, column, base: "builtin", out: model });
  const { rows } = await review({ model, corpus, column, out: page });
  const changed = rows.filter(({ status }) => status === "learnt" || status === "sometimes");
  const pairs = changed.slice(0, TOP_PAIRS).map((row) => `${row.original} -> ${row.suggestions[0].target}`);
  console.log(`\n${file}: ${pairs.join(", ")}`);
}

try {
  console.log("| model | precision | recall | ERR |\n| --- | --- | --- | --- |");
  await report("built-in", "builtin");
  for (const rows of [...ROW_COUNTS, sentences.length]) {
    await adaptAndReport(`adapted on ${rows} raw rows`, { corpus: rawText(rows) });
  }
  const corpus = rawText(sentences.length);
  const { rows } = await review({ model, corpus, out: page });
  const overrides = write("overrides.tsv", [
    "original\treplacement",
    ...answerRows(rows.slice(0, REVIEWED_ROWS)),
  ]);
  await adaptAndReport(`with the top ${REVIEWED_ROWS} review rows answered`, { corpus, overrides });
  await adaptAndReport("with every row labelled", { corpus, gold });
  await printTopPairs("aircraft-logs.csv", ["PROBLEM", "ACTION"]);
  await printTopPairs("care-tweets.txt.gz");
} finally {
  rmSync(folder, { recursive: true });
}
