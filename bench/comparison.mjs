// node bench/comparison.mjs: scores the built-in models beside spelling correctors, and rewrites the table of
// docs/comparison.md. The correctors' answers are kept among the peers.
import { readFileSync, writeFileSync } from "node:fs";
import { predictTokens } from "../dist/evaluate/predict-tokens.js";
import { countToken, emptyCounts, toScore } from "../dist/evaluate/score.js";
import { loadNormalizer } from "../dist/index.js";
import { readGold } from "../dist/node/read-gold.js";
import { cachedFile } from "./programs.mjs";
import { correctNatively, loadSymspell, WORD } from "./spellers.mjs";
import { markdownTable, rewritePage } from "./tables.mjs";
import { dataPath, TEXTS } from "./texts.mjs";

/**
 * @typedef {{ input: readonly string[], output: readonly string[] }} Sentence
 * @typedef {(line: string) => import("../dist/evaluate/predict-tokens.js").Replacement[]} Corrector
 * @typedef {import("../dist/evaluate/score.js").Score} Score
 * @typedef {{ title: string, sentences: Sentence[], cell: (score: Score) => string, wordForWord?: boolean }} Column
 */

/** @param {Score} score */
const withRecall = ({ err, recall }) => `${err.toFixed(1)} (${recall.toFixed(0)})`;

/** @returns {Promise<Column[]>} */
async function readColumns() {
  /** @param {string} name */
  const gold = (name) => readGold(dataPath(`gold/${name}`));
  const right = (await TEXTS["edited prose"]()).map((line) => line.split(" "));
  return [
    {
      title: "slang",
      sentences: await gold("lexnorm1.2/corpus.v1.2.tweet"),
      cell: withRecall,
      wordForWord: true,
    },
    { title: "learners' typos", sentences: await gold("wikipedia/dev.norm"), cell: withRecall },
    { title: "queries", sentences: await gold("queries/dev.norm"), cell: withRecall },
    { title: "children's writing", sentences: await gold("holbrook/dev.norm"), cell: withRecall },
    { title: "abbreviations", sentences: await gold("abbreviations/dev.norm"), cell: withRecall },
    {
      title: "right text",
      sentences: right.map((words) => ({ input: words, output: words })),
      cell: ({ harmed, tokens }) => ((1000 * harmed) / tokens).toFixed(1),
    },
  ];
}

/**
 * A corrector's answer for each word. It is asked only about those that no earlier run had.
 * @param {string} name
 * @param {(words: string[]) => Promise<string[]>} correct
 * @param {string[]} words
 */
async function answersOf(name, correct, words) {
  const path = await cachedFile("answers.json", [name], (out) => writeFileSync(out, "[]"));
  /** @type {Map<string, string>} */
  const answers = new Map(JSON.parse(readFileSync(path, "utf8")));
  const fresh = words.filter((word) => !answers.has(word));
  if (fresh.length === 0) return answers;
  for (const [index, answer] of (await correct(fresh)).entries()) answers.set(fresh[index], answer);
  writeFileSync(path, JSON.stringify([...answers]));
  return answers;
}

/**
 * @param {Map<string, string>} answers
 * @param {(word: string) => boolean} isSpared
 * @returns {Corrector}
 */
function correctorOf(answers, isSpared) {
  return (line) =>
    [...line.matchAll(WORD)]
      .filter(([word]) => !isSpared(word))
      .map(({ 0: word, index }) => ({
        start: index,
        end: index + word.length,
        replacement: answers.get(word) ?? word,
      }));
}

/**
 * @param {Corrector} correct
 * @param {Column} column
 */
function cellOf(correct, { sentences, cell, wordForWord }) {
  const counts = emptyCounts();
  /** @param {string} word */
  const straight = (word) => word.replaceAll("’", "'");
  for (const { input, output } of sentences) {
    const edits = correct(input.join(" ")).filter(
      ({ replacement }) => !(wordForWord && replacement.includes(" ")),
    );
    for (const [at, predicted] of predictTokens(input, edits).entries())
      countToken(counts, straight(input[at]), straight(output[at]), straight(predicted), true);
  }
  return cell(toScore(counts));
}

const columns = await readColumns();
/** @type {Map<string, Corrector>} */
const correctors = new Map();
for (const [name, model] of Object.entries({ Longhand: "builtin", "Longhand, small model": "small" })) {
  const normalizer = await loadNormalizer({ model });
  correctors.set(name, (line) => normalizer.analyze(line).edits);
}

/** @type {Record<string, (words: string[]) => Promise<string[]>>} */
const SPELLERS = {
  Aspell: async (words) => (await correctNatively("aspell", words)).corrected,
  Hunspell: async (words) => (await correctNatively("hunspell", words)).corrected,
  SymSpell: async (words) => words.map(await loadSymspell()),
};
const lines = columns.flatMap(({ sentences }) => sentences.map(({ input }) => input.join(" ")));
const words = [...new Set(lines.flatMap((line) => line.match(WORD) ?? []))];
for (const [name, correct] of Object.entries(SPELLERS)) {
  const answers = await answersOf(name, correct, words);
  correctors.set(
    name,
    correctorOf(answers, () => false),
  );
  correctors.set(
    `${name}, sparing capitals`,
    correctorOf(answers, (word) => word !== word.toLowerCase()),
  );
}

const table = markdownTable(
  ["program", ...columns.map(({ title }) => title)],
  Array.from(correctors, ([name, correct]) => [name, ...columns.map((column) => cellOf(correct, column))]),
);
console.log(table);
rewritePage("comparison.md", { comparison: table });
