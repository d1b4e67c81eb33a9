// node scripts/measure/ceiling.mjs [MODEL] [--split train] [--list]: the share of each set's right answers that reach
// the ranker, and the step at which the others are lost. `--list` prints each lost answer instead.
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { Passage } from "../../dist/candidates/passage.js";
import { targetText } from "../../dist/candidates/reading.js";
import { PassageDecoder } from "../../dist/decode/decoder.js";
import { Fact, WordFlag } from "../../dist/model/facts.js";
import { Setting } from "../../dist/model/settings.js";
import { loadModel } from "../../dist/node/load-model.js";
import { alignGold } from "../../dist/train/labels.js";
import { dataPath } from "../data.mjs";
import { changesIn, DEV_SETS, readSet } from "./built-in.mjs";

/** @import { Label } from "../../dist/train/labels.js" */

/** In the order in which an answer meets them. */
const FATES = /** @type {const} */ ([
  "not read as a word",
  "not in the vocabulary",
  "not proposed",
  "cut by its prior",
  "cut by its neighbours",
  "cut in context",
  "ranked",
]);
const MOST_SENTENCES = 3000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { split: { type: "string", default: "dev" }, list: { type: "boolean" } },
});
const decoder = new PassageDecoder((await loadModel(positionals[0] ?? "builtin")).packed);
const { lexicon, settings } = decoder.tables;

/**
 * @param {string} text
 * @param {Label[]} changes
 * @returns {(typeof FATES)[number][]}
 */
function fatesOf(text, changes) {
  const passage = new Passage(text, decoder.tables);
  const choices = decoder.weigh(passage);
  return changes.map(({ start, end, source, target }) => {
    const choice = choices.find(({ first }) => passage.tokens[first].start === start);
    const right = choice?.options.find(
      (option) =>
        passage.tokens[option.end - 1].end === end && targetText(lexicon, option.reading, source) === target,
    );
    if (!choice || !right) {
      const isKnown = target
        .split(" ")
        .every((word) => lexicon.fact(lexicon.find(word), Fact.Flags) & WordFlag.Target);
      return isKnown ? "not proposed" : "not in the vocabulary";
    }
    if (decoder.ranker.rowsOf(choice).some(({ option }) => option === right)) return "ranked";
    if (right.live) return "cut in context";
    const best = Math.max(0, ...choice.options.map(({ prior }) => prior));
    return right.prior < best - settings.values[Setting.Doubt] ? "cut by its prior" : "cut by its neighbours";
  });
}

console.log((values.list ? ["set", "fate", "form", "answer"] : ["set", "answers", ...FATES]).join("\t"));
for (const [, dev] of DEV_SETS) {
  const name = dev.replace("dev.", `${values.split}.`);
  if (!name.includes(`${values.split}.`) || !existsSync(`${dataPath("gold")}/${name}`)) continue;
  const set = (await readSet(name)).slice(0, MOST_SENTENCES);
  const counts = new Map(FATES.map((fate) => [fate, 0]));
  for (const { text, labels } of set.map(alignGold)) {
    const changes = labels.filter(({ source, target }) => source !== target);
    for (const [at, fate] of (changes.length > 0 ? fatesOf(text, changes) : []).entries()) {
      counts.set(fate, 1 + (counts.get(fate) ?? 0));
      if (values.list && fate !== "ranked")
        console.log([name, fate, changes[at].source, changes[at].target].join("\t"));
    }
  }
  const answers = changesIn(set);
  counts.set(FATES[0], answers - [...counts.values()].reduce((sum, count) => sum + count));
  const shares = [...counts.values()].map((count) => ((100 * count) / answers).toFixed(1));
  if (!values.list) console.log([name, answers, ...shares].join("\t"));
}
