// node scripts/measure/languages.mjs [--errors] [--min-confidence X] [CODE[=MODEL]...]: scores the languages' models on their dev sets, and
// counts their changes to clean text and to other languages. --errors lists each wrong token.
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { predictTokens } from "../../dist/evaluate/predict-tokens.js";
import { score } from "../../dist/evaluate/score.js";
import { loadNormalizer } from "../../dist/index.js";
import { LANGUAGES } from "../../dist/model/model-source.js";
import { readAllLines } from "../../dist/node/files/read-lines.js";
import { loadModel } from "../../dist/node/load-model.js";
import { readGold } from "../../dist/node/read-gold.js";
import { readLabels, withSpaces } from "../../dist/node/train/read-examples.js";
import { readLanguage } from "../../dist/node/train/read-language.js";
import { layOut, UNKNOWN_FORM } from "../../dist/text/gold-sentence.js";
import { matches } from "../../dist/text/language.js";
import { isWordLike } from "../../dist/text/token.js";
import { tokenize } from "../../dist/text/tokenizer.js";
import { Part, partOfLine } from "../../dist/train/corpus/held-out.js";
import { alignGold, countLabels } from "../../dist/train/labels.js";
import { dataPath } from "../data.mjs";

/** @typedef {import("../../dist/text/gold-sentence.js").GoldSentence} GoldSentence */
/** @typedef {import("../../dist/index.js").Normalizer} Normalizer */

/** @type {Record<string, string[]>} */
const GOLD = { en: ["en"], es: ["es"], de: ["de"], id: ["iden", "id"] };
/** The recipes take their examples of other languages from these files. */
const LEARNT_FROM = /common-?voice/;
const MOST_LINES = 1500;

/**
 * A labelled line as a sentence of gold. A word with no label is unknown.
 * @param {import("../../dist/train/labels.js").Labelled} line
 * @returns {GoldSentence}
 */
function asGold({ text, labels }) {
  const words = tokenize(text).filter(isWordLike);
  return {
    input: words.map(({ start, end }) => text.slice(start, end)),
    output: words.map(({ start, end }) => {
      const label = labels.find((each) => each.start <= start && start < each.end);
      if (!label) return UNKNOWN_FORM;
      if (label.target === label.source) return text.slice(start, end);
      return label.start === start ? label.target : "";
    }),
    gaps: [...words, { start: text.length }].map(({ start }, at) =>
      text.slice(words[at - 1]?.end ?? 0, start),
    ),
  };
}

/** @param {string} code @returns {Promise<[string, GoldSentence[]][]>} */
async function devSets(code) {
  if (code in GOLD)
    return Promise.all(
      GOLD[code].map(async (name) => [
        name,
        (await readGold(dataPath(`gold/multilexnorm/${name}/dev.norm`))).map(withSpaces),
      ]),
    );
  const labels = fileURLToPath(new URL(`../../languages/${code}/dev.tsv`, import.meta.url));
  return [[`${code}, model-labelled`, (await readLabels(labels, dataPath(""))).map(asGold)]];
}

/**
 * An even sample of the lines of a language's text that no model has seen.
 * @param {string} code @param {"clean" | "noisy"} kind
 */
async function heldOut(code, kind) {
  const folder = code === "en" ? kind : `languages/${code}/${kind}`;
  const names =
    code === "en"
      ? [kind === "clean" ? "dolly.txt.gz" : "tweets-zum-2023.txt.gz"]
      : readdirSync(dataPath(folder));
  const lines = [];
  for (const name of names.filter((each) => !LEARNT_FROM.test(each)))
    lines.push(
      ...(await readAllLines(dataPath(`${folder}/${name}`))).filter((_, at) => partOfLine(at) === Part.Test),
    );
  return lines.filter((_, at) => at % Math.ceil(lines.length / MOST_LINES) === 0);
}

/**
 * Spanish's gold marks only the words that its makers' dictionary lacked, so it keeps every "esta", "dia" and "q".
 * This leaves out the tokens that it keeps and could not have marked: listed words, and the forms that its training
 * split keeps in each of three uses or more.
 * @param {GoldSentence[]} sentences @param {string} model
 */
async function markable(sentences, model) {
  const known = await loadModel(model);
  const train = (await readGold(dataPath("gold/multilexnorm/es/train.norm"))).map(alignGold);
  const counts = countLabels(train);
  /** @param {string} form */
  const isUnmarked = (form) =>
    known.isListed(form) || (counts.get(form)?.size === 1 && (counts.get(form)?.get(form) ?? 0) >= 3);
  return sentences.map(({ input, output }) => ({
    input,
    output: output.map((right, at) =>
      right === input[at] && tokenize(right).some((token) => isWordLike(token) && isUnmarked(token.key))
        ? UNKNOWN_FORM
        : right,
    ),
  }));
}

/**
 * German's gold writes "ss" for every "ß". This leaves out the tokens whose answer is listed with "ß".
 * @param {GoldSentence[]} sentences @param {string} model
 */
async function withoutSharpS(sentences, model) {
  const known = await loadModel(model);
  return sentences.map(({ input, output }) => ({
    input,
    output: output.map((right) =>
      right.includes("ss") && known.isListed(right.toLowerCase().replaceAll("ss", "ß"))
        ? UNKNOWN_FORM
        : right,
    ),
  }));
}

/** @param {Normalizer} normalizer @param {string} code @param {GoldSentence[]} sentences */
async function scoreOn(normalizer, code, sentences) {
  const { laughter = [] } = readLanguage(code).rules;
  const analyses = await normalizer.analyzeBatch(
    sentences.map(({ input, gaps }) => layOut(input, gaps).text),
  );
  const predicted = sentences.map(({ input, gaps }, at) => predictTokens(input, analyses[at].edits, gaps));
  const judged = sentences.map(({ input, output }) => ({
    input,
    output: output.map((right, at) => (matches(laughter, input[at].toLowerCase()) ? UNKNOWN_FORM : right)),
  }));
  for (const [line, { input, output }] of values.errors ? judged.entries() : [])
    for (const [at, right] of output.entries())
      if (right !== UNKNOWN_FORM && right.toLowerCase() !== predicted[line][at].toLowerCase())
        console.log(`  ${input[at]} > ${predicted[line][at]}, not ${right}`);
  const { precision, err, wrong } = score(judged, predicted, { ignoreCase: true });
  return `precision ${precision.toFixed(1)}, ERR ${err.toFixed(1)}, of ${wrong} wrong tokens`;
}

/** @param {Normalizer} normalizer @param {string[]} lines */
async function changesIn(normalizer, lines) {
  const edits = (await normalizer.analyzeBatch(lines)).flatMap((analysis) => analysis.edits);
  if (values.errors)
    console.log(`  ${edits.map((edit) => `${edit.original} > ${edit.replacement}`).join("; ")}`);
  return ((1000 * edits.length) / lines.join(" ").split(/\s+/).length).toFixed(2);
}

/** The share of each language's lines of five words or more that go to its own model, with all of them loaded. */
async function scoreChoosing() {
  const normalizer = await loadNormalizer({ language: LANGUAGES });
  for (const code of LANGUAGES) {
    const messages = (await devSets(code)).flatMap(([, set]) =>
      set.map(({ input, gaps }) => layOut(input, gaps).text),
    );
    for (const [kind, all] of Object.entries({ messages, clean: await heldOut(code, "clean") })) {
      const lines = all.filter((line) => tokenize(line).filter(isWordLike).length >= 5);
      const chosen = (await normalizer.analyzeBatch(lines)).map(({ language }) => language);
      const right = chosen.filter((each) => each === code).length;
      console.log(`${code}, ${kind}: ${((100 * right) / lines.length).toFixed(1)}% of ${lines.length} lines`);
      if (values.errors)
        for (const [at, each] of chosen.entries()) if (each !== code) console.log(`  ${each}: ${lines[at]}`);
    }
  }
  for (const name of ["nl", "hr", "sl"]) {
    const sentences = (await readGold(dataPath(`gold/multilexnorm/${name}/dev.norm`))).map(({ input }) =>
      input.join(" "),
    );
    const lines = sentences.filter((line) => tokenize(line).filter(isWordLike).length >= 5);
    const left = (await normalizer.analyzeBatch(lines)).filter(({ language }) => language === null).length;
    console.log(
      `${name}, which has no model: ${((100 * left) / lines.length).toFixed(1)}% of ${lines.length} lines fit none`,
    );
  }
}

const { values, positionals } = parseArgs({
  options: { errors: { type: "boolean" }, "min-confidence": { type: "string" } },
  allowPositionals: true,
});
const clean = new Map();
for (const given of positionals.length > 0 ? positionals : [...LANGUAGES.slice(1), "choosing"]) {
  if (given === "choosing") {
    await scoreChoosing();
    continue;
  }
  const [code, model = code] = given.split("=");
  const least = values["min-confidence"];
  const normalizer = await loadNormalizer({
    model,
    minConfidence: least === undefined ? least : Number(least),
  });
  const sets = await devSets(code);
  if (code === "es") sets.push(["es, where its gold marks", await markable(sets[0][1], model)]);
  if (code === "de") sets.push(['de, but for "ß"', await withoutSharpS(sets[0][1], model)]);
  for (const [name, sentences] of sets) console.log(`${name}: ${await scoreOn(normalizer, code, sentences)}`);
  for (const each of LANGUAGES) if (!clean.has(each)) clean.set(each, await heldOut(each, "clean"));
  const others = LANGUAGES.filter((other) => other !== code).flatMap((other) => clean.get(other));
  const [own, foreign] = [await changesIn(normalizer, clean.get(code)), await changesIn(normalizer, others)];
  console.log(`${code}: changes in 1,000 words of clean text ${own}, and of the other languages' ${foreign}`);
}
