// node scripts/measure/packs.mjs [--model FILE] [--errors] [NAME...]: the packs' figures in docs/accuracy.md.
// A NAME runs only the rows whose titles hold it, and --errors lists each mistake in its line.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { alignPair } from "../../dist/evaluate/align-pair.js";
import { predictTokens } from "../../dist/evaluate/predict-tokens.js";
import { score } from "../../dist/evaluate/score.js";
import { loadNormalizer } from "../../dist/index.js";
import { readGold } from "../../dist/node/read-gold.js";
import { layOut } from "../../dist/text/gold-sentence.js";
import { aircraftCells, maintNorm } from "../build/work-orders.mjs";
import { dataPath } from "../data.mjs";
import { rowsOf } from "./sets.mjs";

/** @import { Normalizer } from "../../dist/index.js" */
/** @import { GoldSentence } from "../../dist/text/gold-sentence.js" */

const { values: flags, positionals: names } = parseArgs({
  allowPositionals: true,
  options: { model: { type: "string" }, errors: { type: "boolean" } },
});

/**
 * @param {string} name
 * @param {string} domain
 */
const notes = (name, domain) =>
  rowsOf(name)
    .filter(([trade]) => trade === domain)
    .map(([, input, expected]) => alignPair(input, expected));

/**
 * A label is a word's place in its line, counted between spaces from 0, and what the word should be.
 * @param {string} name
 * @param {(line: string) => string | undefined} textOf
 * @returns {GoldSentence[]}
 */
function labelled(name, textOf) {
  return rowsOf(name).map(([line, ...labels]) => {
    const input = (textOf(line) ?? "").split(/\s+/);
    const output = [...input];
    for (const [, place, answer] of labels.filter(Boolean).map((label) => /^(\d+) ?(.*)$/.exec(label) ?? []))
      output[Number(place)] = answer;
    return { input, output };
  });
}

/**
 * @param {Normalizer} normalizer
 * @param {GoldSentence[]} sentences
 */
async function scored(normalizer, sentences) {
  const texts = sentences.map(({ input, gaps }) => layOut(input, gaps).text);
  const analyses = await normalizer.analyzeBatch(texts);
  const predictions = sentences.map(({ input, gaps }, at) => predictTokens(input, analyses[at].edits, gaps));
  for (const [at, { input, output }] of sentences.entries()) {
    for (const [index, made] of predictions[at].entries()) {
      if (flags.errors && output[index] !== "?" && made.toLowerCase() !== output[index].toLowerCase())
        console.log(`  ${input[index]} -> ${made}, not ${output[index]}\t${texts[at]}`);
    }
  }
  return score(sentences, predictions, { ignoreCase: true });
}

/** @type {(sentences: () => GoldSentence[] | Promise<GoldSentence[]>) => (normalizer: Normalizer) => Promise<string>} */
const accuracy = (sentences) => async (normalizer) => {
  const { precision, err } = await scored(normalizer, await sentences());
  return `${precision.toFixed(1)} / ${err.toFixed(1)}`;
};

/** @type {typeof accuracy} */
const harm = (sentences) => async (normalizer) => {
  const { changed, correct, tokens } = await scored(normalizer, await sentences());
  return ((1000 * (changed - correct)) / tokens).toFixed(2);
};

async function aircraft() {
  const { heldOut } = await aircraftCells();
  return labelled("aircraft.tsv", (cell) => heldOut.get(cell));
}

function customers() {
  const lines = gunzipSync(readFileSync(dataPath("care/care-tweets.txt.gz")))
    .toString()
    .split("\n");
  return labelled("customers.tsv", (line) => lines[Number(line) - 1]);
}

const prose = () => readGold(dataPath("gold/edited-prose/dev.norm"));

/** @type {[title: string, domain: string, measure: ReturnType<typeof accuracy>][]} */
const MEASURES = [
  ["support: short notes", "support", accuracy(() => notes("notes.tsv", "support"))],
  ["support: tuning notes", "support", accuracy(() => notes("tuning-notes.tsv", "support"))],
  ["support: unseen notes", "support", accuracy(() => notes("blind-notes.tsv", "support"))],
  ["maintenance: short notes", "maintenance", accuracy(() => notes("notes.tsv", "maintenance"))],
  ["maintenance: tuning notes", "maintenance", accuracy(() => notes("tuning-notes.tsv", "maintenance"))],
  ["maintenance: unseen notes", "maintenance", accuracy(() => notes("blind-notes.tsv", "maintenance"))],
  ["maintenance: MaintNorm dev", "maintenance", accuracy(() => maintNorm("dev"))],
  ["maintenance: aircraft logs", "maintenance", accuracy(aircraft)],
  ["support: wrong changes in 1,000 words of customers' messages", "support", harm(customers)],
  ["maintenance: wrong changes in 1,000 words of customers' messages", "maintenance", harm(customers)],
  ["support: wrong changes in 1,000 words of edited prose", "support", harm(prose)],
  ["maintenance: wrong changes in 1,000 words of edited prose", "maintenance", harm(prose)],
];

const base = await loadNormalizer({ model: flags.model });
console.log("| text | no pack | with the pack |\n| --- | --- | --- |");
for (const [title, domain, measure] of MEASURES) {
  if (names.length > 0 && !names.some((name) => title.includes(name))) continue;
  const packed = await loadNormalizer({ model: flags.model, domain });
  console.log(`| ${title} | ${flags.errors ? "" : await measure(base)} | ${await measure(packed)} |`);
  packed.close();
}
base.close();
