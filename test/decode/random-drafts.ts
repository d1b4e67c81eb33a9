import { learnChannel } from "../../src/channel/learn-channel.js";
import { packNetwork } from "../../src/lm/network/pack-network.js";
import { randomWeights } from "../../src/lm/network/weights.js";
import { lettersAsIds, packSpellingModel } from "../../src/lm/spelling-model.js";
import { toCost } from "../../src/model/cost.js";
import { EDIT_KINDS } from "../../src/model/edit-kind.js";
import {
  ArcFlag,
  EVIDENCE,
  Evidence,
  FACTS,
  Fact,
  Gloss,
  NOT_BY,
  PROCESS_EVIDENCE,
} from "../../src/model/facts.js";
import type { Entry } from "../../src/model/lexicon.js";
import { MAX_LEVELS, SETTINGS, Setting, type SettingsParts } from "../../src/model/settings.js";
import { RESERVED_WORDS } from "../../src/model/word-ids.js";
import type { Random } from "../../src/random.js";
import { FEATURES } from "../../src/rank/features.js";
import { packTrees, TREE_DEPTH, TREE_LEAVES } from "../../src/rank/trees.js";
import { CLASS_KEYS } from "../../src/text/token.js";
import { randomDrops } from "../channel/fixtures.js";
import { randomRows, SMALL_SHAPE } from "../lm/network/fixtures.js";
import { pick, randomText } from "../support/random-text.js";
import { type ArcRow, addLanguageModel, type Draft, draftOf, languageModelOf } from "./drafts.js";

const LETTERS = "abé'2";

export const many = <Item>(length: number, make: () => Item): Item[] => Array.from({ length }, make);
const within = (random: Random, bound: number): number => random.below(2 * bound + 1) - bound;

export const randomWord = (random: Random): string =>
  many(1 + random.below(6), () => pick(random, [...`aab${LETTERS}`])).join("");

/** Texts of the words, of others like them, and of the words joined, hyphenated and cut in two. */
export function randomTexts(random: Random, words: readonly string[], lengths: readonly number[]): string[] {
  const others = many(3, () => [
    randomWord(random),
    pick(random, words) + pick(random, ["", "-", "/", "&"]) + pick(random, words),
    pick(random, words).replace(/^../, "$& "),
  ]).flat();
  return lengths.map((length) => randomText(random, [...words, ...words, ...others], length, 0.15));
}

function scramble(random: Random, { facts, arcs }: Entry): void {
  for (let at = Fact.Count; at < FACTS; at++) facts[at] = within(random, 127);
  facts[Fact.Flags] |= random.below(128);
  facts[Fact.Listing] = random.below(3);
  facts[Fact.Gloss] = pick(random, [Gloss.None, random.below(Gloss.Foreign + 1)]);
  facts[Fact.Rarity] = random.below(60);
  for (const { evidence } of arcs) {
    for (let at = Evidence.Prior; at < EVIDENCE; at++) evidence[at] = within(random, 127);
    for (const at of PROCESS_EVIDENCE) evidence[at] = random.below(3) ? random.below(40) : NOT_BY;
    evidence[Evidence.Flags] = random.below(10) ? ArcFlag.Live : 0;
    for (const flag of [ArcFlag.Usual, ArcFlag.Fixed, ArcFlag.Unranked, ArcFlag.Attested])
      if (random.below(8) === 0) evidence[Evidence.Flags] |= flag;
  }
}

function randomSettings(random: Random): SettingsParts {
  const nats = (most: number): number => random.below(toCost(most));
  const values = many(SETTINGS, () => nats(8));
  for (const first of [Setting.TypoLimit, Setting.DroppedLimit])
    values.splice(first, 4, random.below(6), nats(10), nats(40), pick(random, [5, 50, 5000]));
  values[Setting.MinMargin] -= toCost(6);
  values[Setting.ShortestGuess] = random.below(4);
  values[Setting.MergeCost] *= random.below(2);
  values[Setting.ReadsParts] = random.below(3);
  values[Setting.Doubt] = nats(20);
  const levels = many(1 + random.below(MAX_LEVELS), () => [nats(4), nats(1), nats(8), nats(8), nats(8)]);
  return { values: { ...values }, levels, letters: LETTERS };
}

function randomTrees(random: Random): Uint8Array {
  return packTrees(
    many(pick(random, [0, 1, 32, 70]), () => ({
      features: many(TREE_DEPTH, () => random.below(FEATURES)),
      thresholds: many(TREE_DEPTH, () => within(random, pick(random, [1, 10, 100]))),
      leaves: many(TREE_LEAVES, () => random.fraction() - 0.5),
    })),
  );
}

/** Every fact, flag and setting is random. Each table is there with the chance `fullness`. */
export function randomDraft(random: Random, words: readonly string[], fullness = 0.75): Draft {
  const phrase = (most: number): string => many(1 + random.below(most), () => pick(random, words)).join(" ");
  const has = (): boolean => random.fraction() < fullness;
  const arcs = many(
    40,
    (): ArcRow => [phrase(pick(random, [1, 3])), phrase(pick(random, [1, 3])), 0, pick(random, EDIT_KINDS)],
  );
  const draft = draftOf(arcs);
  const { entries, tables } = draft;
  if (has())
    addLanguageModel(
      draft,
      many(20, () => phrase(8)),
      1 + random.below(5),
    );
  for (const entry of [...entries.values()].slice(RESERVED_WORDS.length + CLASS_KEYS.length))
    scramble(random, entry);
  draft.settings = randomSettings(random);
  if (has())
    tables.channel = learnChannel(
      arcs.map(([noisy, canonical]) => ({ noisy, canonical, count: 1 })),
      { sounds: [] },
    );
  if (has()) tables.drops = randomDrops(random, "ab'");
  if (has()) tables.trees = randomTrees(random);
  if (has())
    tables.network = packNetwork(
      SMALL_SHAPE,
      randomRows(entries.size, random),
      randomWeights(SMALL_SHAPE, random),
    );
  if (has()) {
    const letters = words.flatMap((word) => lettersAsIds(word, "abé"));
    tables.spelling = packSpellingModel("abé", languageModelOf(letters, 3, RESERVED_WORDS.length + 3));
  }
  return draft;
}
