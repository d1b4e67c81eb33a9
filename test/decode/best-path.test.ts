import { expect, test } from "vitest";
import { BACKENDS } from "../../src/backend.js";
import { WEIGHT_ONE } from "../../src/decode/fst/path-search.js";
import type { Rewrite } from "../../src/decode/rewrite.js";
import { LanguageModel } from "../../src/lm/language-model.js";
import { toCost } from "../../src/model/cost.js";
import { ArcFlag } from "../../src/model/facts.js";
import { SENTENCE_END } from "../../src/model/word-ids.js";
import { Random } from "../../src/random.js";
import { Setting } from "../../src/rank/scorer.js";
import { setFlag } from "../../src/train/draft.js";
import { type ArcRow, addLanguageModel, applied, decode, draftOf, idsOf, modelOf } from "./drafts.js";

function randomWords(random: Random, letters: string, most: number): string {
  return Array.from({ length: 1 + random.below(most) }, () => letters[random.below(letters.length)]).join(
    " ",
  );
}

/** Every way to rewrite the words, with the sum of its arcs' priors. */
function* readingsOf(words: readonly string[], arcs: readonly ArcRow[]): Generator<[string[], number]> {
  if (words.length === 0) return yield [[], 0];
  for (const [source, target, prior] of [[words[0], words[0], 0] as const, ...arcs]) {
    const length = source.split(" ").length;
    if (words.slice(0, length).join(" ") !== source) continue;
    for (const [rest, sum] of readingsOf(words.slice(length), arcs)) yield [[target, ...rest], prior + sum];
  }
}

test.each(BACKENDS)("the %s decoder finds the sentence that trying them all finds", (backend) => {
  const random = new Random(1);
  let changed = 0;
  for (let round = 0; round < 60; round++) {
    const rows = Array.from(
      { length: 6 },
      (): ArcRow => [
        randomWords(random, "abx", 2),
        randomWords(random, "abcd", 3),
        (random.below(48) - 16) / 8,
      ],
    );
    const arcs = [...new Map(rows.map((row) => [`${row[0]}>${row[1]}`, row])).values()];
    const draft = draftOf(arcs);
    for (const entry of draft.entries.values())
      for (const arc of entry.arcs) setFlag(arc, ArcFlag.Fixed, true);
    addLanguageModel(
      draft,
      Array.from({ length: 20 }, () => randomWords(random, "abcd", 6)),
      1 + (round % 4),
    );
    draft.scorer.settings[Setting.PathWeight] = WEIGHT_ONE;

    const lm = new LanguageModel(draft.lm);
    const costOf = (sentence: string, priors: number): number =>
      lm
        .score(Uint32Array.of(...idsOf(draft.entries, sentence.split(" ")), SENTENCE_END))
        .reduce((sum, cost) => sum + cost, -toCost(priors));
    const text = randomWords(random, "abxz", 7);
    const priorOf = ({ start, end, target }: Rewrite): number =>
      (arcs.find((arc) => arc[0] === text.slice(start, end) && arc[1] === target) as ArcRow)[2];

    const [chosen] = decode(modelOf(draft), backend, [text], { minConfidence: 0 });
    const costs = [...readingsOf(text.split(" "), arcs)].map(([words, sum]) => costOf(words.join(" "), sum));
    const priors = chosen.reduce((sum, rewrite) => sum + priorOf(rewrite), 0);
    expect(costOf(applied(text, chosen), priors)).toBe(Math.min(...costs));
    changed += Number(chosen.length > 0);
  }
  expect(changed).toBeGreaterThan(15);
});
