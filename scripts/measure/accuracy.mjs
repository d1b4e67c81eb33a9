// node scripts/measure/accuracy.mjs [CACHE [TABLE...]]: trains the benchmark models, scores them and the built-in model,
// and rewrites the tables in docs/accuracy.md. The other languages' word lists come from Debian:
// apt-get install aspell aspell-hr aspell-sl wngerman wdutch hunspell-sr hunspell-id
import { execSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { score } from "../../dist/evaluate/score.js";
import { evaluate, loadNormalizer } from "../../dist/index.js";
import { readGold } from "../../dist/node/read-gold.js";
import { dataPath, trainedModel, unlabelledModel } from "../data.mjs";
import { ceilingOf, DEV_SETS, measure } from "./built-in.mjs";

const [cache = "build-models", ...wanted] = process.argv.slice(2);
const page = new URL("../../docs/accuracy.md", import.meta.url);
/** @param {string} name */
const gold = (name) => dataPath(`gold/${name}`);
/** @param {number} value */
const fixed = (value) => value.toFixed(1);
/**
 * @param {string[]} header
 * @param {string[][]} rows
 */
const table = (header, rows) =>
  [header, header.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");

/** @param {string} language */
const fromAspell = (language) =>
  `aspell --encoding=utf-8 -d ${language} dump master | aspell --encoding=utf-8 -l ${language} expand | tr ' ' '\\n'`;
/** @param {string} name */
const fromHunspell = (name) => `tail -n +2 /usr/share/hunspell/${name}.dic | cut -d/ -f1 | tr -d '\\r'`;
const WORD_LISTS = {
  de: "cat /usr/share/dict/ngerman",
  hr: fromAspell("hr"),
  iden: `${fromHunspell("id_ID")}; cat "$ENGLISH"`,
  nl: "cat /usr/share/dict/dutch",
  sl: fromAspell("sl"),
  sr: fromHunspell("sr_Latn_RS"),
};

/**
 * @param {import("../../dist/index.js").NormalizerOptions} options
 * @param {string} dev
 */
async function scoreOf(options, dev) {
  const normalizer = await loadNormalizer(options);
  const result = await evaluate(normalizer, { gold: dev, ignoreCase: true });
  normalizer.close();
  return result;
}

/**
 * The baseline: each word becomes what it most often became in the training split.
 * @param {string} train
 * @param {string} dev
 */
async function mostFrequent(train, dev) {
  /** @type {Map<string, Map<string, number>>} */
  const counts = new Map();
  for (const { input, output } of await readGold(train)) {
    input.forEach((token, at) => {
      const forms = counts.get(token.toLowerCase()) ?? new Map();
      const form = output[at].toLowerCase();
      counts.set(token.toLowerCase(), forms.set(form, (forms.get(form) ?? 0) + 1));
    });
  }
  /** @param {string} token */
  const replace = (token) =>
    [...(counts.get(token.toLowerCase()) ?? new Map([[token, 0]]))].sort((a, b) => b[1] - a[1])[0][0];
  const sentences = await readGold(dev);
  return score(
    sentences,
    sentences.map(({ input }) => input.map(replace)),
    { ignoreCase: true },
  );
}

/** @param {import("../../dist/index.js").Evaluation} evaluation */
const cells = ({ precision, recall, f1, err, intervals }) => [
  fixed(precision),
  fixed(recall),
  `${fixed(f1)} (${intervals.f1.map(fixed).join(" to ")})`,
  `${fixed(err)} (${intervals.err.map(fixed).join(" to ")})`,
];

async function englishTable() {
  const base = await unlabelledModel(cache);
  const rows = [
    [
      "LexNorm1.2, `--skip acronym,split`",
      "none",
      ...cells(
        await scoreOf({ model: base, skip: ["acronym", "split"] }, gold("lexnorm1.2/corpus.v1.2.tweet")),
      ),
      "",
    ],
    ["LexNorm2015 dev", "none", ...cells(await scoreOf({ model: base }, gold("lexnorm2015/dev.json"))), ""],
  ];
  for (const [name, title, train, dev] of [
    ["lexnorm2015", "LexNorm2015 dev", gold("lexnorm2015/train.json"), gold("lexnorm2015/dev.json")],
    [
      "multilexnorm-en",
      "MultiLexNorm en dev",
      gold("multilexnorm/en/train.norm"),
      gold("multilexnorm/en/dev.norm"),
    ],
  ]) {
    const model = await trainedModel(cache, name, { base, gold: train });
    const baseline = await mostFrequent(train, dev);
    rows.push([
      title,
      "its train",
      ...cells(await scoreOf({ model }, dev)),
      `F1 ${fixed(baseline.f1)}, ERR ${fixed(baseline.err)}`,
    ]);
  }
  return table(["set", "labels", "precision", "recall", "F1", "ERR", "most frequent replacement"], rows);
}

async function languagesTable() {
  /** @type {[name: string, values: number[]][]} */
  const rows = [];
  for (const [language, command] of Object.entries(WORD_LISTS)) {
    const words = join(cache, `${language}.txt`);
    writeFileSync(
      words,
      execSync(command, {
        maxBuffer: 2 ** 30,
        env: { ...process.env, ENGLISH: dataPath("words/scowl-50.txt") },
      }),
    );
    const [train, dev] = ["train", "dev"].map((split) => gold(`multilexnorm/${language}/${split}.norm`));
    const model = await trainedModel(cache, `multilexnorm-${language}`, { gold: train, words });
    const [ours, baseline] = [await scoreOf({ model }, dev), await mostFrequent(train, dev)];
    rows.push([language, [ours.precision, ours.err, baseline.err, ours.err - baseline.err]]);
  }
  rows.push([
    "mean",
    [0, 1, 2, 3].map((column) => rows.reduce((sum, [, values]) => sum + values[column], 0) / rows.length),
  ]);
  return table(
    ["language", "precision", "ERR", "most frequent replacement", "gain"],
    rows.map(([name, values]) => [name, ...values.map(fixed)]),
  );
}

async function builtInTable() {
  const rows = [];
  for await (const row of measure("builtin")) rows.push(row);
  let at = 0;
  for await (const [, figure] of measure("small")) rows[at++].push(figure);
  return table(["measure", "built-in", "small"], rows);
}

async function ceilingTable() {
  const rows = [];
  for (const [title, name] of DEV_SETS)
    rows.push([title.split(", `")[0], fixed(await ceilingOf("builtin", name))]);
  return table(["set", "right answers that reach the ranker"], rows);
}

mkdirSync(cache, { recursive: true });
let text = readFileSync(page, "utf8");
for (const [name, make] of Object.entries({
  "built-in": builtInTable,
  english: englishTable,
  ceiling: ceilingTable,
  languages: languagesTable,
})) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  const made = await make();
  console.log(`${made}\n`);
  text = text.replace(
    new RegExp(`(<!-- ${name} -->)[^]*?(<!-- end -->)`),
    (_, open, close) => `${open}\n${made}\n${close}`,
  );
  writeFileSync(page, text);
}
