// Refits the numbers in src/train/adapt/weights.ts to the training split of MaintNorm. Rebuild afterwards.
// Usage: node scripts/fit-shorthand.mjs [DATA_FOLDER]
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadModel } from "../dist/node/load-model.js";
import { readGold } from "../dist/node/read-gold.js";
import { ENGLISH } from "../dist/text/language.js";
import { prepareSources } from "../dist/train/adapt/evidence.js";
import { generalKnowledgeOf } from "../dist/train/adapt/general-knowledge.js";
import { readWords, surveyWords, understoodWords } from "../dist/train/adapt/read-words.js";
import { scoreOf, WEIGHTS } from "../dist/train/adapt/weights.js";
import { alignGold, countLabels } from "../dist/train/labels.js";

/** The evidence depends on what earlier weights understood, so it is gathered again after a fit. */
const PASSES = 2;
const STEPS = 200;
const RATE = 0.1;
const PENALTY = 0.5;
const SIGNS = new Map(Object.entries(ENGLISH.signs));

const data = process.argv[2] ?? process.env.LONGHAND_DATA ?? "../shared/data";
const gold = (await readGold(join(data, "gold/maintnorm/train.norm"))).map(alignGold);
const labels = countLabels(gold);
const general = generalKnowledgeOf((await loadModel("builtin")).tables);
const texts = gold.map(({ text }) => text);
// A quarter of the text stands for the users who have less.
const corpora = [texts, texts.filter((_, index) => index % 4 === 0)].map((each) =>
  prepareSources(each, general, ENGLISH),
);

function shareOf(word, target) {
  const counts = labels.get(word) ?? new Map();
  return (counts.get(target) ?? 0) / [...counts.values()].reduce((sum, count) => sum + count, 0);
}

/** What would be understood if every right candidate had won. */
function bestCase(sources, understood) {
  const words = new Map(SIGNS);
  for (const [word, evidence] of surveyWords(sources, understood, 3)) {
    const right = evidence.find(({ target }) => shareOf(word, target) > 0.5);
    if (right) words.set(word, right.target);
  }
  return words;
}

/** Each word as a first round, a last round and the best case see it, weighted by the root of its uses. */
function* examplesOf(sources) {
  const understood = understoodWords(readWords(sources, SIGNS), SIGNS);
  for (const words of [SIGNS, understood, bestCase(sources, understood)]) {
    for (const [word, evidence] of surveyWords(sources, words)) {
      if (!labels.has(word)) continue;
      const options = evidence.map(({ target, features }) => ({
        target,
        features,
        share: shareOf(word, target),
      }));
      yield { weight: Math.sqrt(sources.domain.uses(word)) / 2, options };
    }
  }
}

/** Of the penalised cross-entropy between the labels and the softmax of read-words.ts. */
function gradientOf(examples) {
  const gradient = new Map(Object.entries(WEIGHTS).map(([name, weight]) => [name, PENALTY * weight]));
  for (const { weight, options } of examples) {
    const best = new Map();
    for (const option of options) {
      option.odds = Math.exp(scoreOf(option.features));
      if (option.odds > (best.get(option.target)?.odds ?? 0)) best.set(option.target, option);
    }
    const total = [...best.values()].reduce((sum, { odds }) => sum + odds, 1);
    for (const { features, odds, share } of best.values()) {
      const error = weight * (odds / total - share);
      if (Math.abs(error) < 1e-4) continue;
      for (const name in features) gradient.set(name, gradient.get(name) + error * features[name]);
    }
  }
  return gradient;
}

/** Adam, with a rate that falls to nothing. */
function descend(examples) {
  const moments = new Map(Object.keys(WEIGHTS).map((name) => [name, { mean: 0, square: 0 }]));
  for (let step = 1; step <= STEPS; step++) {
    for (const [name, slope] of gradientOf(examples)) {
      const moment = moments.get(name);
      moment.mean += 0.1 * (slope - moment.mean);
      moment.square += 0.01 * (slope ** 2 - moment.square);
      const spread = Math.sqrt(moment.square / (1 - 0.99 ** step)) + 1e-8;
      WEIGHTS[name] -= (RATE * (1 - step / STEPS) * moment.mean) / spread;
    }
  }
}

for (let pass = 0; pass < PASSES; pass++) descend(corpora.flatMap((sources) => [...examplesOf(sources)]));

const path = new URL("../src/train/adapt/weights.ts", import.meta.url);
const refitted = (_, name) => `  ${name}: ${Number(WEIGHTS[name].toFixed(2))},`;
writeFileSync(path, readFileSync(path, "utf8").replace(/^ {2}(\w+): -?[\d.]+,/gm, refitted));
