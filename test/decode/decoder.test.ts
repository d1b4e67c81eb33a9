import { describe, expect, test } from "vitest";
import { BACKENDS } from "../../src/backend.js";
import { packChannel } from "../../src/channel/channel.js";
import { EDIT_COUNT } from "../../src/channel/edits.js";
import { QUICK_SEARCH } from "../../src/channel/word-search.js";
import type { DecodeSettings } from "../../src/decode/rewrite.js";
import { toCost } from "../../src/model/cost.js";
import { ArcFlag, Fact, RARITY_PER_NAT, WordFlag } from "../../src/model/facts.js";
import { Feature } from "../../src/rank/features.js";
import { Setting, searchSettings, TREE_DEPTH, TREE_LEAVES } from "../../src/rank/scorer.js";
import { type Draft, entryOf, orderArcs, setFlag } from "../../src/train/draft.js";
import { addLanguageModel, applied, decode, draftOf, modelOf } from "./drafts.js";

const { exp } = Math;
const sigmoid = (logOdds: number): number => 1 / (1 + exp(-logOdds));
const arcOf = (draft: Draft, word: string, index = 0) => entryOf(draft.entries, word).arcs[index];

/** Every edit costs 4 nats. A guess's prior is 5, or 3 for a split, + 0.5 a letter - its cost - its rarity. */
function guessingDraft(rarities: Record<string, number>): Draft {
  const draft = draftOf([]);
  for (const [word, rarity] of Object.entries(rarities)) {
    const { facts } = entryOf(draft.entries, word);
    facts[Fact.Flags] = WordFlag.Target;
    facts[Fact.Rarity] = rarity * RARITY_PER_NAT;
  }
  draft.channel = packChannel(new Array(EDIT_COUNT).fill(toCost(4)), []);
  draft.scorer.letters = "abcdefghijklmnopqrstuvwxyz'0123456789";
  draft.scorer.settings = {
    ...searchSettings({ ...QUICK_SEARCH, limit: 1, maxCost: toCost(6) }),
    [Setting.GuessBias]: toCost(5),
    [Setting.GuessSplit]: toCost(3),
    [Setting.GuessLetter]: toCost(0.5),
    [Setting.GuessChannel]: toCost(1 / 4),
    [Setting.GuessRarity]: Math.floor(toCost(1) / RARITY_PER_NAT),
  };
  return draft;
}

describe.each(BACKENDS)("the %s decoder", (backend) => {
  const rewrites = (draft: Draft, text: string, settings?: Partial<DecodeSettings>) =>
    decode(modelOf(draft), backend, [text], settings)[0];
  const output = (draft: Draft, text: string, settings?: Partial<DecodeSettings>) =>
    applied(text, rewrites(draft, text, settings));
  const confidence = (draft: Draft, text: string) =>
    rewrites(draft, text, { minConfidence: 0 })[0].confidence;

  test("gives offsets within each text, the kind, and the odds against keeping", () => {
    const model = modelOf(
      draftOf([
        ["u", "you", 2],
        ["idk", "i don't know", 1, "acronym"],
      ]),
    );
    expect(decode(model, backend, ["😀 U", "", "no", "idk"])).toEqual([
      [{ start: 3, end: 4, target: "you", kind: "spelling", confidence: sigmoid(2) }],
      [],
      [],
      [{ start: 0, end: 3, target: "i don't know", kind: "acronym", confidence: sigmoid(1) }],
    ]);
  });

  test("shares the probability among rivals and keeping", () => {
    const draft = draftOf([
      ["ur", "your", 3],
      ["ur", "you're", 1],
      ["ur", "our", -1],
    ]);
    expect(output(draft, "ur")).toBe("your");
    expect(confidence(draft, "ur")).toBeCloseTo(exp(3) / (exp(3) + exp(1) + exp(-1) + 1), 2);
  });

  test("keeps a word whose readings are tied, however far ahead of keeping", () => {
    const draft = draftOf([
      ["ur", "your", 5],
      ["ur", "you're", 5],
    ]);
    expect(output(draft, "ur")).toBe("ur");
    expect(output(draft, "ur", { minConfidence: 0.4 })).toBe("your");
  });

  test("cuts off at the caller's confidence, or else at the model's", () => {
    const draft = draftOf([
      ["a", "x", 2],
      ["b", "y", 0],
      ["c", "z", -1],
    ]);
    const at = (minConfidence?: number) => output(draft, "a b c", { minConfidence });
    expect([undefined, 0, 0.26, 0.27, 0.5, 0.88, 0.89, 1].map(at)).toEqual([
      "x y c",
      "x y z",
      "x y z",
      "x y c",
      "x y c",
      "x b c",
      "a b c",
      "a b c",
    ]);
    draft.scorer.settings[Setting.MinMargin] = toCost(1);
    expect(at()).toBe("x b c");
  });

  test("removes skipped kinds before they can compete", () => {
    const draft = draftOf([
      ["ty", "thank you", 4, "acronym"],
      ["ty", "try", 1],
    ]);
    expect(output(draft, "ty")).toBe("thank you");
    expect(rewrites(draft, "ty", { skip: ["acronym"] })).toMatchObject([
      { target: "try", confidence: sigmoid(1) },
    ]);
    expect(output(draft, "ty", { skip: ["acronym", "spelling"] })).toBe("ty");
  });

  test("merges only words that are one space apart, and no name", () => {
    const draft = draftOf([
      ["to morrow", "tomorrow", 3, "merge"],
      ["none the less", "nonetheless", 3, "merge"],
    ]);
    expect(rewrites(draft, "so To morrow")).toMatchObject([{ start: 3, end: 12, kind: "merge" }]);
    expect(output(draft, "none the less to morrow")).toBe("nonetheless tomorrow");
    for (const text of [
      "to  morrow",
      "to\tmorrow",
      "to\nmorrow",
      "to, morrow",
      "to Morrow",
      "none the",
      "to",
    ])
      expect(output(draft, text)).toBe(text);
  });

  test("of overlapping rewrites, takes those with the greater sum of margins", () => {
    const around = (prior: number) =>
      draftOf([
        ["a b", "ab", 3, "merge"],
        ["b c", "bc", 4, "merge"],
        ["c", "see", prior],
      ]);
    expect(output(around(0.5), "a b c")).toBe("a bc");
    expect(output(around(1.5), "a b c")).toBe("ab see");
  });

  test("rewrites no part of a link, a handle, a tag, code or a compound", () => {
    const text = "@u #u `u` u@a.org a.org/u u-turn";
    expect(output(draftOf([["u", "you", 9]]), `${text} u`)).toBe(`${text} you`);
  });

  test("reads no arc that is not live", () => {
    const draft = draftOf([
      ["u", "you", 1],
      ["u", "up", 5],
    ]);
    setFlag(arcOf(draft, "u", 1), ArcFlag.Live, false);
    expect(rewrites(draft, "u")).toMatchObject([{ target: "you", confidence: sigmoid(1) }]);
  });

  test("adds weights and trees to the prior, as far as an arc's flags allow", () => {
    const draft = draftOf([
      ["a", "x", 1],
      ["b", "x", 1],
      ["c", "x", 1],
      ["dd", "x", 1],
    ]);
    setFlag(arcOf(draft, "b"), ArcFlag.Unranked, true);
    setFlag(arcOf(draft, "c"), ArcFlag.Fixed, true);
    draft.scorer.weights[Feature.Bias] = toCost(0.5);
    // Level i asks whether the length is above i, so lengths 1 and 2 reach leaves 1 and 3.
    const levels = [...Array(TREE_DEPTH).keys()];
    const leaves = [...Array(TREE_LEAVES).keys()];
    draft.scorer.trees = [{ features: levels.map(() => Feature.Length), thresholds: levels, leaves }];
    expect(["a", "b", "c", "dd"].map((word) => confidence(draft, word))).toEqual(
      [2.5, 1.5, 1, 4.5].map(sigmoid),
    );
  });

  test("lets the language model choose, reading neighbours as they are usually rewritten", () => {
    const draft = draftOf([
      ["fne", "fine", 2],
      ["fne", "phone", 2],
      ["mah", "my", 3],
    ]);
    orderArcs(entryOf(draft.entries, "mah"), arcOf(draft, "mah"));
    addLanguageModel(draft, ["i am fine", "we are fine", "lost my phone"]);
    draft.scorer.weights[Feature.Gain] = draft.scorer.weights[Feature.Prior];
    expect(["i am fne", "lost my fne", "mah fne"].map((text) => output(draft, text))).toEqual([
      "i am fine",
      "lost my phone",
      "my phone",
    ]);
  });

  describe("on an unseen word", () => {
    const draft = guessingDraft({ phone: 1, call: 1, my: 1, in: 1, side: 1, ins: 2, ide: 2 });

    test("proposes a near word, with the prior that the settings give", () => {
      expect(rewrites(draft, "phnoe")).toMatchObject([
        { target: "phone", confidence: sigmoid(5 + 2.5 - 4 - 1) },
      ]);
    });

    test("splits it into the two commonest words", () => {
      expect(rewrites(draft, "inside")).toMatchObject([
        { target: "in side", kind: "split", confidence: sigmoid(3 + 3 - 2) },
      ]);
    });

    test("leaves names, codes, short words and other scripts", () => {
      for (const word of ["Phnoe", "phNoe", "ph0n3", "mi", "phonж", "phon'"])
        expect(output(draft, `call my ${word}`)).toBe(`call my ${word}`);
      expect(output(draft, "call. Phnoe my phone")).toBe("call. phone my phone");
    });
  });
});
