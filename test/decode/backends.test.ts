import { expect, test } from "vitest";
import { BACKENDS } from "../../src/backend.js";
import { learnChannel } from "../../src/channel/learn-channel.js";
import { QUICK_SEARCH } from "../../src/channel/word-search.js";
import type { Model } from "../../src/decode/model.js";
import { openDecoder } from "../../src/decode/open-decoder.js";
import type { DecodeSettings } from "../../src/decode/rewrite.js";
import { toCost } from "../../src/model/cost.js";
import { EDIT_KINDS } from "../../src/model/edit-kind.js";
import { ArcFlag, Evidence, Fact, WordFlag } from "../../src/model/facts.js";
import { loadModel } from "../../src/node/load-model.js";
import { Random } from "../../src/random.js";
import { FEATURES } from "../../src/rank/features.js";
import { Setting, searchSettings, TREE_DEPTH, TREE_LEAVES } from "../../src/rank/scorer.js";
import { type Draft, setFlag } from "../../src/train/draft.js";
import { pick, randomText } from "../support/random-text.js";
import { type ArcRow, addLanguageModel, DEFAULTS, decode, draftOf, modelOf } from "./drafts.js";

const many = <Item>(length: number, make: () => Item): Item[] => Array.from({ length }, make);
const randomWord = (random: Random): string =>
  many(1 + random.below(5), () => pick(random, [..."aabé'2"])).join("");

/** Every fact, flag and feature counts, so a twin that computes one otherwise gives another confidence. */
function randomDraft(random: Random, words: readonly string[]): Draft {
  const within = (bound: number): number => random.below(2 * bound + 1) - bound;
  const phrase = (most: number): string => many(1 + random.below(most), () => pick(random, words)).join(" ");
  const arcs = many(30, (): ArcRow => [phrase(2), phrase(3), within(4), pick(random, EDIT_KINDS)]);
  const draft = draftOf(arcs);
  if (random.below(4) > 0)
    addLanguageModel(
      draft,
      many(30, () => phrase(8)),
      1 + random.below(5),
    );
  for (const { facts, arcs } of draft.entries.values()) {
    facts[Fact.Flags] |= random.below(2) * WordFlag.Target;
    facts[Fact.Listing] = random.below(3);
    for (let at = Fact.Count; at < facts.length; at++)
      facts[at] = at === Fact.Rarity ? random.below(60) : within(127);
    for (const arc of arcs) {
      for (let at = Evidence.Channel; at < arc.evidence.length; at++) arc.evidence[at] = within(127);
      for (const flag of [ArcFlag.Usual, ArcFlag.Fixed, ArcFlag.Unranked])
        setFlag(arc, flag, random.below(5) === 0);
      setFlag(arc, ArcFlag.Live, random.below(10) > 0);
    }
  }
  draft.channel = learnChannel(
    arcs.map(([noisy, canonical]) => ({ noisy, canonical, count: 1 })),
    { sounds: [] },
  );
  draft.scorer = {
    letters: "abé'2",
    weights: many(FEATURES, () => within(400)),
    trees: many(random.below(12), () => ({
      features: many(TREE_DEPTH, () => random.below(FEATURES)),
      thresholds: many(TREE_DEPTH, () => within(10)),
      leaves: many(TREE_LEAVES, () => random.fraction() - 0.5),
    })),
    settings: {
      ...many(Setting.SearchLimit, () => within(toCost(0.2))),
      ...searchSettings(QUICK_SEARCH),
      [Setting.PathWeight]: pick(random, [0, 0, 77, 256]),
    },
  };
  return draft;
}

/** Returns how many rewrites the backends agreed on. */
function expectAgreement(model: Model, texts: readonly string[], settings: Partial<DecodeSettings>): number {
  const [native, reference] = BACKENDS.map((backend) => decode(model, backend, texts, settings));
  for (const [index, text] of texts.entries())
    expect(native[index], JSON.stringify(text)).toEqual(reference[index]);
  return native.flat().length;
}

test("the backends agree on random small models", () => {
  const random = new Random(1);
  let rewrites = 0;
  for (let round = 0; round < 40; round++) {
    const words = many(12, () => randomWord(random));
    const spoken = [...words, ...words, ...many(6, () => randomWord(random)), words[0] + words[1]];
    const texts = [...many(40, () => random.below(16)), round % 10 ? 0 : 3000].map((length) =>
      randomText(random, spoken, length, 0.15),
    );
    rewrites += expectAgreement(modelOf(randomDraft(random, words)), texts, {
      skip: EDIT_KINDS.filter(() => random.below(5) === 0),
      minConfidence: pick(random, [undefined, 0, 0.3]),
    });
  }
  expect(rewrites).toBeGreaterThan(2000);
});

test("the backends agree on the built-in model", async () => {
  const random = new Random(2);
  const model = await loadModel("builtin");
  const { lexicon } = model.tables;
  const common = many(2000, () => lexicon.word(random.below(5000)));
  const misspelt = common
    .slice(0, 300)
    .map((word) => word.replace(pick(random, [...word]), pick(random, ["", "e", "oo"])));
  const texts = many(600, () => randomText(random, [...common, ...misspelt], random.below(20), 0.1));
  expect(expectAgreement(model, texts, { minConfidence: 0.05 })).toBeGreaterThan(100);
});

test.each(BACKENDS)(
  "overlapping %s calls give what one call does, even if closed meanwhile",
  async (backend) => {
    const random = new Random(3);
    const words = many(12, () => randomWord(random));
    const model = modelOf(randomDraft(random, words));
    const batches = many(4, () => many(200, () => randomText(random, words, 12, 0.1)));
    const decoder = openDecoder(model, backend, 2);
    const results = Promise.all(batches.map((texts) => decoder.decodeAsync(texts, DEFAULTS)));
    decoder.close();
    expect((await results).flat()).toEqual(decode(model, backend, batches.flat()));
  },
);
