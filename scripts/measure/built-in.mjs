// The measures of a general English model on real text, each as [name, figure].
import { readdirSync, readFileSync } from "node:fs";
import { evaluateSentences } from "../../dist/evaluate/evaluate.js";
import { loadNormalizer } from "../../dist/index.js";
import { loadModel } from "../../dist/node/load-model.js";
import { readGold } from "../../dist/node/read-gold.js";
import { ENGLISH, matches } from "../../dist/text/language.js";
import { choicesOf } from "../../dist/train/examples/choices.js";
import { alignGold } from "../../dist/train/labels.js";
import { dataPath } from "../data.mjs";

/** @import { EditKind, Normalizer, NormalizerOptions } from "../../dist/index.js" */

/** @type {[title: string, file: string, skip?: EditKind[]][]} */
export const DEV_SETS = [
  ["tweets (MultiLexNorm), `--skip acronym`", "multilexnorm/en/dev.norm", ["acronym"]],
  ["tweets (Owoputi)", "tweets-owoputi/dev.norm"],
  ["SMS", "sms/dev.norm"],
  ["reviews, e-mail and forums", "web/dev.norm"],
  ["search queries", "queries/dev.norm"],
  ["Wikipedia by learners", "wikipedia/dev.norm"],
  ["real-word errors", "real-words/dev.norm"],
  ["abbreviated sentences", "abbreviations/dev.norm"],
  ["children's writing (Holbrook)", "holbrook/dev.norm"],
  ["tweets (LexNorm1.2), `--skip acronym,split`", "lexnorm1.2/corpus.v1.2.tweet", ["acronym", "split"]],
];

/** @param {string | URL} path */
const linesOf = (path) => readFileSync(path, "utf8").split("\n");

/**
 * A gold set, in which a token whose answer is a slur is unknown.
 * @param {string} name
 */
export async function readSet(name) {
  return (await readGold(dataPath(`gold/${name}`))).map((sentence) => ({
    ...sentence,
    output: sentence.output.map((answer) =>
      answer
        .toLowerCase()
        .split(" ")
        .some((word) => matches(ENGLISH.slurs, word))
        ? "?"
        : answer,
    ),
  }));
}

/**
 * @param {NormalizerOptions} options
 * @param {string} name
 */
async function scoreSet(options, name) {
  const normalizer = await loadNormalizer(options);
  const result = await evaluateSentences(normalizer, await readSet(name), true);
  normalizer.close();
  return result;
}

/** @param {Awaited<ReturnType<typeof readSet>>} set */
export function changesIn(set) {
  return set.flatMap(({ input, output }) =>
    output.filter((answer, at) => !["", "?", input[at].toLowerCase()].includes(answer.toLowerCase())),
  ).length;
}

/**
 * The percentage of a set's changes whose right answer is among those that the ranker sees.
 * @param {string} model
 * @param {string} name
 */
export async function ceilingOf(model, name) {
  const set = await readSet(name);
  const source = { name, holds: /** @type {const} */ ("labels"), weight: 1, sentences: set.map(alignGold) };
  const choices = choicesOf((await loadModel(model)).packed, source, { backend: "native", threads: 1 });
  return (100 * choices.filter(({ right }) => right >= 0).length) / changesIn(set);
}

/**
 * @param {Normalizer} normalizer
 * @param {string[]} lines
 */
async function changesPerThousand(normalizer, lines) {
  const edits = (await normalizer.analyzeBatch(lines)).flatMap((analysis) => analysis.edits);
  const words = lines.flatMap((line) => line.split(/\s+/)).filter((word) => /\p{L}/u.test(word)).length;
  return ((1000 * edits.length) / words).toFixed(2);
}

/** @param {Normalizer} normalizer */
async function* harm(normalizer) {
  const modules = new URL("../../node_modules/", import.meta.url);
  const readmes = readdirSync(modules, { recursive: true, encoding: "utf8" }).filter((name) =>
    /readme\.md$/i.test(name),
  );
  for (const [name, lines] of /** @type {[string, string[]][]} */ ([
    ["edited sentences", linesOf(dataPath("gold/already-clean.txt"))],
    ["the READMEs in node_modules", readmes.flatMap((readme) => linesOf(new URL(readme, modules)))],
  ]))
    yield [`changes in 1,000 words of ${name}`, await changesPerThousand(normalizer, lines)];

  const sets = ["lexnorm2015/dev.json", "multilexnorm/en/dev.norm", "abbreviations/dev.norm"].map(readSet);
  const lines = [...new Set((await Promise.all(sets)).flat().map(({ input }) => input.join(" ")))];
  const once = await normalizer.normalizeBatch(lines);
  const changed = (await normalizer.normalizeBatch(once)).filter((line, at) => line !== once[at]).length;
  yield [
    "tweets and abbreviated sentences that a second pass changes",
    `${((100 * changed) / lines.length).toFixed(2)}%`,
  ];
}

/** @param {string} model */
export async function* measure(model) {
  for (const [title, name, skip] of DEV_SETS) {
    const { precision, recall, err } = await scoreSet({ model, skip }, name);
    yield [title, [precision, recall, err].map((value) => value.toFixed(1)).join(" / ")];
  }
  for (const [title, name, skip] of [DEV_SETS[0], DEV_SETS[3]]) {
    const { calibration } = await scoreSet({ model, skip, minConfidence: 0.1 }, name);
    yield [`expected calibration error: ${title}`, calibration.words.error.toFixed(3)];
  }
  const normalizer = await loadNormalizer({ model });
  yield* harm(normalizer);
  normalizer.close();
}
