// Prints the tables of docs/adapting.md.
// Usage: node scripts/domain-accuracy.mjs [BASE_MODEL [TABLE...]], where a table is maintnorm, aircraft or made-up.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { evaluate, loadNormalizer, train } from "../dist/index.js";
import { readGold } from "../dist/node/read-gold.js";
import { sampleTexts } from "../dist/node/records/sample-texts.js";
import { review } from "../dist/node/review/review.js";
import { tokenize } from "../dist/text/tokenizer.js";
import { dataPath } from "./data.mjs";
import { openBase } from "./domains/base.mjs";
import { madeUpDomain } from "./domains/made-up.mjs";

const ROW_COUNTS = [500, 2500];
const REVIEWED_ROWS = 100;
const MADE_UP = [
  { topic: "food", kind: "catalogue", rows: 9000, spare: 1000, clean: 1500, seed: 2001 },
  { topic: "health", kind: "notes", rows: 9000, spare: 1000, clean: 1500, seed: 2002 },
];
const HEADING = "\n| model | precision | recall | ERR |\n| --- | --- | --- | --- |";

const [base = "builtin", ...wanted] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "longhand-domain-"));
const [model, page] = ["domain.lh", "review.html"].map((name) => join(folder, name));

function write(name, lines) {
  const path = join(folder, name);
  writeFileSync(path, lines.map((line) => `${line}\n`).join(""));
  return path;
}

/** Hands over the base, or the model that the options make of it. */
async function withModel(options, use) {
  if (options) await train({ base, out: model, threads: 1, ...options });
  const normalizer = await loadNormalizer({ model: options ? model : base, threads: 1 });
  try {
    return await use(normalizer);
  } finally {
    normalizer.close();
  }
}

function printRow(name, { precision, recall, err }) {
  console.log(`| ${[name, ...[precision, recall, err].map((figure) => figure.toFixed(1))].join(" | ")} |`);
}

/** Answers a row with each label that a fifth of its word's uses have. A change by context that the labels ever make is accepted. */
function answerRows(rows, sentences) {
  const labels = sentences.flatMap(({ input, output }) =>
    input.map((token, at) => [token.toLowerCase(), output[at].toLowerCase()]),
  );
  return rows.flatMap(({ original, status, suggestions }) => {
    const all = labels
      .filter(([word, label]) => word === original && label !== "")
      .map(([, label]) => (/^<.*>$/.test(label) ? original : label));
    const uses = (label) => all.filter((each) => each === label).length;
    const ranked = [...new Set(all)].sort((a, b) => uses(b) - uses(a));
    if (all.length === 0 || (status === "sometimes" && all.includes(suggestions[0].target))) return [];
    const readings = ranked.filter((label) => 5 * uses(label) >= all.length);
    return readings.length > 1 ? `${original}\t\t${readings.join(" | ")}` : `${original}\t${ranked[0]}\t`;
  });
}

async function maintnorm() {
  const [gold, dev] = ["train", "dev"].map((split) => dataPath(`gold/maintnorm/${split}.norm`));
  const sentences = await readGold(gold);
  const report = async (name, options) =>
    printRow(
      name,
      await withModel(options, (normalizer) => evaluate(normalizer, { gold: dev, ignoreCase: true })),
    );
  // The rows are grouped by site, so a smaller corpus takes them at even steps.
  const rawText = (rows) =>
    write(
      "notes.txt",
      Array.from({ length: rows }, (_, at) =>
        sentences[Math.floor((at * sentences.length) / rows)].input.join(" "),
      ),
    );
  console.log(HEADING);
  await report("the base");
  for (const rows of [...ROW_COUNTS, sentences.length])
    await report(`adapted on ${rows} raw rows`, { corpus: rawText(rows) });
  const corpus = rawText(sentences.length);
  const { rows } = await review({ model, corpus, out: page });
  const answers = answerRows(rows.slice(0, REVIEWED_ROWS), sentences);
  const overrides = write("overrides.tsv", ["original\treplacement\treadings", ...answers]);
  await report(`with the top ${REVIEWED_ROWS} review rows answered`, { corpus, overrides });
  await report("with every row labelled", { corpus, gold });
}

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
      .map(([form, right]) => [form, { right: right.split("|"), made: [] }]),
  );
  const { texts } = await sampleTexts([corpus], { column });
  const analyses = await withModel({ corpus, column }, (normalizer) => normalizer.analyzeBatch(texts));
  texts.forEach((text, index) => {
    for (const { key, start, end } of tokenize(text)) {
      const edit = analyses[index].edits.find((each) => each.start === start);
      if (end < text.length || edit) forms.get(key)?.made.push(edit?.replacement.toLowerCase() ?? "=");
    }
  });
  const verdicts = { "written out rightly": [], "rightly left": [], wrong: [], missed: [] };
  for (const [form, { right, made }] of forms) {
    const uses = (reading) => made.filter((each) => each === reading).length;
    const [usual = "="] = [...new Set(made)].sort((a, b) => uses(b) - uses(a));
    if (usual === "=") verdicts[right.includes(usual) ? "rightly left" : "missed"].push(form);
    else verdicts[right.includes(usual) ? "written out rightly" : "wrong"].push(`${form} -> ${usual}`);
  }
  console.log();
  for (const [verdict, list] of Object.entries(verdicts))
    console.log(`${list.length} ${verdict}: ${list.join(", ")}`);
}

/** A word is right if the edit over it holds its target. An edit may take in two words: "W/SALT". */
function scoreRows(rows, analyses) {
  const tally = { needed: 0, changed: 0, right: 0, harmed: 0 };
  rows.forEach(({ labels }, index) => {
    for (const { start, end, source, target } of labels) {
      const edit = analyses[index].edits.find((each) => each.start < end && start < each.end);
      const words = edit?.replacement.toLowerCase().split(" ");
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

async function madeUp() {
  const { general } = await openBase(base);
  console.log(HEADING);
  for (const plan of MADE_UP) {
    const made = madeUpDomain(plan, general);
    const [texts, spare] = [made.corpus, made.spare].map((rows) => rows.map(({ text }) => text));
    const [corpus, clean] = [write("rows.txt", texts), write("clean.txt", made.clean)];
    for (const [name, options] of [
      ["raw rows", { corpus }],
      ["and clean text", { corpus, clean }],
    ]) {
      const analyses = await withModel(options, (normalizer) => normalizer.analyzeBatch(spare));
      printRow(`${plan.topic} ${plan.kind}, ${name}`, scoreRows(made.spare, analyses));
    }
  }
}

try {
  for (const [name, table] of Object.entries({ maintnorm, aircraft, "made-up": madeUp }))
    if (wanted.length === 0 || wanted.includes(name)) await table();
} finally {
  rmSync(folder, { recursive: true });
}
