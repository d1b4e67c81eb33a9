// node scripts/measure/paper-experiments.mjs [DATA] [CACHE]
// Reruns the experiments of Sridhar (2015), and rewrites the tables in docs/paper.md. The models are
// written to the folder CACHE. Needs Debian's aspell and aspell-en.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { hasProgram, INSTALL_HINT, runProgram } from "../../bench/programs.mjs";
import { emptyCounts, score, toScore } from "../../dist/evaluate/score.js";
import { evaluate, loadNormalizer } from "../../dist/index.js";
import { readGold } from "../../dist/node/read-gold.js";
import { trainedModel } from "../data.mjs";

/** @import { Score } from "../../dist/evaluate/score.js" */
/** @import { EditKind, Evaluation, TrainOptions } from "../../dist/index.js" */

const [data = process.env.LONGHAND_DATA ?? "../shared/data", cache = join(tmpdir(), "longhand-paper")] =
  process.argv.slice(2);
const RECIPE = join(cache, "recipe.json");
const PAGE = new URL("../../docs/paper.md", import.meta.url);
const GOLD = ["lexnorm1.2/corpus.v1.2.tweet", "lexnorm2015/dev.json"].map((name) => join(data, "gold", name));

/**
 * @param {string} folder
 * @param {string[]} names
 */
const files = (folder, names) => names.map((name) => resolve(data, folder, `${name}.txt.gz`));
/** The clean text is the part that is conversation, as the tweets are. */
const WHOLE = {
  corpus: resolve(data, "noisy"),
  clean: files("clean", [
    "banking77",
    "casino",
    "common-voice",
    "self-dialogue",
    "sgd",
    "star",
    "synthetic-persona-chat",
    "taskmaster4",
    "tatoeba",
    "topical-chat",
  ]),
};
/** The network is too slow for the whole corpus, so the embeddings are compared on its most personal text. */
const PART = {
  corpus: files("noisy", [
    "sms-nus",
    "tweets-emoticon-2011",
    "tweets-sent140-100k",
    "tweets-sent140-more",
    "tweets-swiftkey-2012",
  ]),
  epochs: 4,
};
/** @type {Record<string, Partial<TrainOptions>>} */
const MODELS = {
  cbow: WHOLE,
  "part-cbow": PART,
  "part-window-15": { ...PART, window: 7 },
  "part-dim-200": { ...PART, dim: 200 },
  "part-network": { ...PART, loss: "ranking", epochs: 12 },
  han2012: { pairs: join(data, "dictionaries/han2012.baseline-only.tsv") },
  "web-slang": { pairs: join(data, "dictionaries/web-slang.baseline-only.tsv") },
};
const PHRASE_KINDS = /** @type {const} */ (["acronym", "split", "merge"]);
const WORDS = { skip: PHRASE_KINDS };

/**
 * A model with no language model is mined again, from the vectors that the recipe kept.
 * @param {string} name
 * @param {boolean} lm
 */
function trained(name, lm) {
  const words = resolve(data, "words/scowl-50.txt");
  const options = {
    recipe: RECIPE,
    method: /** @type {const} */ ("paper"),
    words,
    threads: 1,
    ...MODELS[name],
  };
  return lm
    ? trainedModel(cache, name, options)
    : trainedModel(cache, `${name}-no-lm`, { ...options, order: 0 });
}

/**
 * @param {string} name
 * @param {{ skip?: readonly EditKind[], lm?: boolean }} options
 * @returns {(gold: string) => Promise<Evaluation>}
 */
function longhand(name, { skip = [], lm = true } = {}) {
  return async (gold) => {
    const model = await trained(name, lm);
    const normalizer = await loadNormalizer({ model, skip, threads: 1 });
    return evaluate(normalizer, { gold }).finally(() => normalizer.close());
  };
}

/**
 * Recall counts only the gold's changes that involve a phrase.
 * @param {string} name
 * @returns {(gold: string) => Promise<Score>}
 */
function phrasesOf(name) {
  return async (gold) => {
    const { changed, correct, slices } = await longhand(name, { skip: ["spelling"] })(gold);
    const needed = PHRASE_KINDS.reduce((sum, kind) => sum + slices[kind].needed, 0);
    return toScore({ ...emptyCounts(), needed, changed, correct });
  };
}

/**
 * `choose` is given Aspell's suggestions for a word that it objects to, and the gold's answer.
 * @param {(suggestions: string[], answer: string) => string} choose
 * @returns {(gold: string) => Promise<Score>}
 */
function aspell(choose) {
  return async (gold) => {
    const sentences = await readGold(gold);
    const words = new Set(
      sentences.flatMap(({ input }) => input).filter((token) => /^[a-z']+$/i.test(token)),
    );
    const input = [...words].map((word) => `^${word}\n`).join("");
    const objections = runProgram("aspell", ["-a", "--lang=en_US"], { input }).matchAll(
      /^& (\S+) [^:]*: (.*)$/gm,
    );
    const suggestions = new Map(
      Array.from(objections, ([, word, list]) => [word, list.toLowerCase().split(", ")]),
    );
    const predictions = sentences.map(({ input, output }) =>
      input.map((token, at) => {
        const list = suggestions.get(token);
        return list ? choose(list, output[at].toLowerCase()) : token;
      }),
    );
    return score(sentences, predictions);
  };
}

/**
 * Each table's title, and its rows: a system and how to score it on a gold file.
 * @type {Record<string, [string, (gold: string) => Promise<Score>][]>}
 */
const TABLES = {
  "Whole corpus, CBOW, window 11, dimension 100, 4 epochs": [
    ["words and phrases", longhand("cbow")],
    ["words and phrases, no language model", longhand("cbow", { lm: false })],
    ["words", longhand("cbow", WORDS)],
    ["words, no language model", longhand("cbow", { ...WORDS, lm: false })],
    ["phrases, against the gold's phrases", phrasesOf("cbow")],
  ],
  "Part of the corpus, words only": [
    ["CBOW, window 11, dimension 100, 4 epochs", longhand("part-cbow", WORDS)],
    ["CBOW, no language model", longhand("part-cbow", { ...WORDS, lm: false })],
    ["CBOW, window 15", longhand("part-window-15", WORDS)],
    ["CBOW, dimension 200", longhand("part-dim-200", WORDS)],
    ["network, window 11, dimension 100, 12 epochs", longhand("part-network", WORDS)],
    ["network, no language model", longhand("part-network", { ...WORDS, lm: false })],
  ],
  Baselines: [
    ["Aspell, first suggestion", aspell(([first]) => first)],
    ["Aspell with an oracle", aspell((list, answer) => (list.includes(answer) ? answer : list[0]))],
    ["Han, Cook and Baldwin's dictionary", longhand("han2012")],
    ["web slang dictionary", longhand("web-slang")],
  ],
};

/** @param {Score} score */
function cellOf({ needed, precision, recall, f1 }) {
  return needed === 0
    ? "none in the gold"
    : `${precision.toFixed(1)} / ${recall.toFixed(1)} / **${f1.toFixed(1)}**`;
}

if (!hasProgram("aspell")) {
  console.error(`aspell is ${INSTALL_HINT}`);
  process.exit(1);
}
mkdirSync(cache, { recursive: true });
writeFileSync(RECIPE, JSON.stringify({ stages: "stages" }));
const lines = [];
for (const [title, rows] of Object.entries(TABLES)) {
  lines.push("", `| ${title} | LexNorm1.2 | LexNorm2015 dev |`, "| --- | --- | --- |");
  for (const [system, scoreOn] of rows) {
    const cells = [system];
    for (const gold of GOLD) cells.push(cellOf(await scoreOn(gold)));
    lines.push(`| ${cells.join(" | ")} |`);
    console.log(lines.at(-1));
  }
}
const results = /(?<=<!-- results -->).*(?=<!-- end -->)/s;
writeFileSync(PAGE, readFileSync(PAGE, "utf8").replace(results, `\n${lines.join("\n")}\n\n`));
