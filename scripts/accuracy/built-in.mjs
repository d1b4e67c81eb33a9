// The measures of a general English model, each as [name, figure].
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { evaluate, loadNormalizer } from "../../dist/index.js";
import { loadModel } from "../../dist/node/load-model.js";
import { readGold } from "../../dist/node/read-gold.js";
import { isSlur } from "../../dist/train/lexicon/policy.js";
import { dataPath } from "../data.mjs";
import { confusionSet, heldOutLines, typoSets } from "./held-out.mjs";

/** @import { Edit, Evaluation, Normalizer, NormalizerOptions } from "../../dist/index.js" */
/** @import { Sentence } from "./held-out.mjs" */

/** @param {string} name */
const gold = (name) => dataPath(`gold/${name}`);
/** @param {number} value */
const fixed = (value) => value.toFixed(1);
/** @param {string | URL} path */
const linesOf = (path) => readFileSync(path, "utf8").split("\n");
/** @param {Evaluation} evaluation */
const triple = ({ precision, recall, f1 }) =>
  `precision ${fixed(precision)}, recall ${fixed(recall)}, F1 ${fixed(f1)}`;
/** @param {Evaluation} evaluation */
const withErr = ({ precision, recall, err }) =>
  `precision ${fixed(precision)}, recall ${fixed(recall)}, ERR ${fixed(err)}`;

/**
 * @param {NormalizerOptions} options
 * @param {string | string[]} dev
 */
export async function scoreOf(options, dev, ignoreCase = true) {
  const normalizer = await loadNormalizer(options);
  const result = await evaluate(normalizer, { gold: dev, ignoreCase });
  normalizer.close();
  return result;
}

/**
 * @param {string} path
 * @param {Sentence[]} sentences
 */
function writeGold(path, sentences) {
  const rows = sentences.map(([input, output]) =>
    input.map((word, at) => `${word}\t${output[at]}\n`).join(""),
  );
  writeFileSync(path, rows.join("\n"));
  return path;
}

/**
 * A copy of a gold file without the tokens whose answer is a slur.
 * @param {string} cache
 * @param {string} name
 */
async function withoutSlurs(cache, name) {
  const sentences = (await readGold(gold(name))).map(({ input, output }) => [
    input,
    output.map((answer, at) => (answer.split(" ").some(isSlur) ? input[at] : answer)),
  ]);
  return writeGold(join(cache, `${name.split("/")[0]}-without-slurs.norm`), sentences);
}

/**
 * @param {Normalizer} normalizer
 * @param {string[]} lines
 * @param {(edit: Edit) => boolean} isCounted
 */
async function changesPerThousand(normalizer, lines, isCounted = () => true) {
  const edits = (await normalizer.analyzeBatch(lines))
    .flatMap((analysis) => analysis.edits)
    .filter(isCounted);
  const words = lines.flatMap((line) => line.split(/\s+/)).filter((word) => /\p{L}/u.test(word)).length;
  return `${((1000 * edits.length) / words).toFixed(2)} (${edits.length} in ${words.toLocaleString("en")} words)`;
}

/**
 * @param {string[]} before
 * @param {string[]} after
 */
function shareChanged(before, after) {
  const changed = before.filter((line, at) => line !== after[at]).length;
  return `${((100 * changed) / before.length).toFixed(2)}% (${changed} of ${before.length.toLocaleString("en")})`;
}

/**
 * @param {string} model
 * @param {string} cache
 */
async function* publicSets(model, cache) {
  const dev = await withoutSlurs(cache, "multilexnorm/en/dev.norm");
  /** @type {NormalizerOptions} */
  const words = { model, skip: ["acronym"] };
  yield ["MultiLexNorm en dev, `--skip acronym`", triple(await scoreOf(words, dev))];
  yield ["the same, `--min-confidence 0.9`", triple(await scoreOf({ ...words, minConfidence: 0.9 }, dev))];
  const { calibration } = await scoreOf({ ...words, minConfidence: 0.1 }, dev);
  yield ["expected calibration error there, of edits above 0.1", calibration.words.error.toFixed(3)];
  const outside = await scoreOf({ model, skip: ["acronym", "split"] }, gold("lexnorm1.2/corpus.v1.2.tweet"));
  yield ["LexNorm1.2, `--skip acronym,split`", triple(outside)];
  yield ["abbreviations dev", withErr(await scoreOf({ model }, gold("abbreviations/dev.norm"), false))];
  const holbrook = readdirSync(gold("holbrook")).map((name) => gold(`holbrook/${name}`));
  yield ["Holbrook, ignoring case", withErr(await scoreOf({ model }, holbrook))];
}

/**
 * @param {string} model
 * @param {string} cache
 * @param {string[]} lines
 */
async function* injectedSets(model, cache, lines) {
  const opened = await loadModel(model);
  const { plain, capitals, first } = await typoSets(lines, (word) => opened.isListed(word));
  /**
   * @param {string} name
   * @param {Sentence[]} sentences
   */
  const mended = async (name, sentences) => {
    const { recall } = await scoreOf({ model }, writeGold(join(cache, `${name}.norm`), sentences));
    return `${fixed(recall)}% of ${sentences.length.toLocaleString("en")}`;
  };
  yield ["held-out misspellings that are mended", await mended("typos", plain)];
  yield ["the same in a line of capitals", await mended("typos-in-capitals", capitals)];
  yield ["the same, first in a sentence", await mended("typos-first", first)];
  const { calibration } = await scoreOf({ model, minConfidence: 0.1 }, join(cache, "typos.norm"));
  yield ["expected calibration error on them, of edits above 0.1", calibration.words.error.toFixed(3)];
  yield ["errors of 30 common confusions that are mended", await mended("confusions", confusionSet(lines))];
}

/**
 * @param {Normalizer} normalizer
 * @param {Map<string, string[]>} held
 */
async function* harm(normalizer, held) {
  const modules = new URL("../../node_modules/", import.meta.url);
  const readmes = readdirSync(modules, { recursive: true, encoding: "utf8" }).filter((name) =>
    /readme\.md$/i.test(name),
  );
  const edited = linesOf(gold("already-clean.txt"));
  for (const [name, lines] of /** @type {[string, string[]][]} */ ([
    ["edited sentences", edited],
    ["held-out Stack Exchange posts", held.get("stackexchange")],
    ["held-out self-dialogues, whose writers made slips of their own", held.get("self-dialogue")],
    ["the READMEs in node_modules", readmes.flatMap((readme) => linesOf(new URL(readme, modules)))],
  ]))
    yield [`changes in 1,000 words of ${name}`, await changesPerThousand(normalizer, lines)];
  yield [
    "`confusion` edits in 1,000 words of all held-out clean text",
    await changesPerThousand(normalizer, [...held.values()].flat(), ({ kind }) => kind === "confusion"),
  ];

  const tweets = (await readGold(gold("lexnorm2015/dev.json"))).map(({ input }) => input.join(" "));
  const sets = await Promise.all(
    ["multilexnorm/en/dev.norm", "abbreviations/dev.norm"].map((name) => readGold(gold(name))),
  );
  const lines = [...new Set([...tweets, ...sets.flat().map(({ input }) => input.join(" "))])];
  const once = await normalizer.normalizeBatch(lines);
  yield ["dev lines that a second pass changes", shareChanged(once, await normalizer.normalizeBatch(once))];
  const leads = edited.filter((line) => /\p{Ll}{4}\.$/u.test(line) && normalizer.normalize(line) === line);
  const led = await normalizer.normalizeBatch(lines.map((line, at) => `${leads[at]} ${line}`));
  yield [
    "dev lines whose result changes behind an unrelated clean sentence",
    shareChanged(
      once,
      led.map((line, at) => line.slice(leads[at].length + 1)),
    ),
  ];
}

/**
 * @param {string} model
 * @param {string} cache
 */
export async function* measure(model, cache) {
  const held = await heldOutLines(cache);
  yield* publicSets(model, cache);
  yield* injectedSets(model, cache, [...held.values()].flat());
  const normalizer = await loadNormalizer({ model });
  yield* harm(normalizer, held);
  normalizer.close();
}
