// Measures search on abbreviated text, raw and normalized, and rewrites the figures of docs/search.md.
// Usage: node scripts/search-recall.mjs [MODEL]
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import MiniSearch from "minisearch";
import { evaluate, exportModel, loadNormalizer } from "../dist/index.js";
import { EDIT_KINDS } from "../dist/model/edit-kind.js";
import { readGold } from "../dist/node/read-gold.js";
import { dataPath } from "./data.mjs";

const PAGE = new URL("../docs/search.md", import.meta.url);
const STOP_WORDS = 100;

const model = process.argv[2] ?? "builtin";
const tokenize = /** @type {(text: string) => string[]} */ (MiniSearch.getDefault("tokenize"));
/** @param {string} text */
const wordsOf = (text) => [...new Set(tokenize(text.toLowerCase()).filter(Boolean))];
/** @param {number} count */
const figure = (count) => count.toLocaleString("en");

/** @param {string[]} originals */
function queriesOf(originals) {
  const documents = originals.map(wordsOf);
  const uses = new Map();
  for (const word of documents.flat()) uses.set(word, (uses.get(word) ?? 0) + 1);
  /** @param {string[]} words */
  const rarestFirst = (words) => words.toSorted((a, b) => uses.get(a) - uses.get(b));
  /** @param {string[]} words */
  const judged = (words) => ({
    text: words.join(" "),
    relevant: new Set(
      documents.flatMap((held, id) => (words.every((word) => held.includes(word)) ? id : [])),
    ),
  });
  return [
    rarestFirst([...uses.keys()])
      .slice(0, -STOP_WORDS)
      .map((word) => judged([word])),
    documents.map((words) => judged(rarestFirst(words).slice(0, 2))),
  ];
}

/**
 * Recall and precision, for each set of queries.
 * @param {string[]} texts
 * @param {ReturnType<typeof queriesOf>} querySets
 * @param {import("minisearch").SearchOptions} searchOptions
 * @param {(query: string) => string} rewriteQuery
 */
function scoresOf(texts, querySets, searchOptions = {}, rewriteQuery = (query) => query) {
  const index = new MiniSearch({ fields: ["text"], searchOptions: { combineWith: "AND", ...searchOptions } });
  index.addAll(texts.map((text, id) => ({ id, text })));
  return querySets.flatMap((queries) => {
    let [hits, found, wanted] = [0, 0, 0];
    for (const { text, relevant } of queries) {
      const results = index.search(rewriteQuery(text));
      hits += results.filter(({ id }) => relevant.has(id)).length;
      found += results.length;
      wanted += relevant.size;
    }
    return [hits / wanted, hits / found].map((share) => (100 * share).toFixed(1));
  });
}

async function exportedRules() {
  const folder = mkdtempSync(join(tmpdir(), "longhand-search-"));
  try {
    const synonyms = join(folder, "synonyms.txt");
    await exportModel({ model, synonyms });
    const rules = readFileSync(synonyms, "utf8").split("\n").filter(Boolean);
    return new Map(
      rules.map((rule) => {
        const [from, to] = rule.split(" => ").map((side) => side.replace(/\\(.)/g, "$1"));
        return [from, to];
      }),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * @param {string} page
 * @param {string} name
 * @param {string[]} lines
 */
function replaceSection(page, name, lines) {
  const section = new RegExp(`(?<=<!-- ${name} -->\\n)[^]*(?=<!-- /${name} -->)`);
  if (!section.test(page)) throw new Error(`the page has no section called ${name}`);
  console.log(`${lines.join("\n")}\n`);
  return page.replace(section, () => `${lines.join("\n")}\n`);
}

const sentences = await readGold(dataPath("gold/abbreviations/dev.norm"));
const raw = sentences.map(({ input }) => input.join(" "));
const querySets = queriesOf(sentences.map(({ output }) => output.join(" ")));
const normalized = await (await loadNormalizer({ model })).normalizeBatch(raw);
const rules = await exportedRules();
// With every kind of edit skipped, a normalizer applies its overrides and nothing else.
const byRules = await loadNormalizer({ model, overrides: rules, skip: EDIT_KINDS });

const rows = [
  ["raw", ...scoresOf(raw, querySets)],
  ["raw, searched with `fuzzy: 0.2`", ...scoresOf(raw, querySets, { fuzzy: 0.2 })],
  ["raw, searched with `fuzzy: 0.4`", ...scoresOf(raw, querySets, { fuzzy: 0.4 })],
  [
    "raw, with the [synonyms](#synonyms)",
    ...scoresOf(await byRules.normalizeBatch(raw), querySets, {}, (query) => byRules.normalize(query)),
  ],
  ["**normalized**", ...scoresOf(normalized, querySets).map((score) => `**${score}**`)],
];
const recall = [
  "| text indexed | one word: recall | precision | two words: recall | precision |",
  "| --- | --- | --- | --- | --- |",
  ...rows.map((row) => `| ${row.join(" | ")} |`),
  "",
  `There are ${figure(raw.length)} documents, and ${querySets.map(({ length }) => figure(length)).join(" and ")} queries.`,
];

const tweets = await evaluate(byRules, { gold: dataPath("gold/multilexnorm/en/dev.norm") });
const clean = readFileSync(dataPath("gold/already-clean.txt"), "utf8");
const changes = (await byRules.analyzeBatch(clean.split("\n"))).flatMap(({ edits }) => edits).length;
const harm = (1000 * changes) / clean.trim().split(/\s+/).length;
const { precision, recall: found } = tweets.slices.spelling;
const synonyms = [
  `The built-in model gives ${figure(rules.size)} rules. On MultiLexNorm's English development tweets, those from word to word have`,
  `precision ${precision.toFixed(1)} and recall ${found.toFixed(1)}. All together they change ${harm.toFixed(2)} words in 1,000 of edited text.`,
];

writeFileSync(
  PAGE,
  replaceSection(replaceSection(readFileSync(PAGE, "utf8"), "recall", recall), "synonyms", synonyms),
);
