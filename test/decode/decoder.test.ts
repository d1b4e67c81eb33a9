import { describe, expect, test } from "vitest";
import { toCost } from "../../src/model/cost.js";
import { ArcFlag, Evidence, Fact, SCORE_PER_NAT, WordFlag } from "../../src/model/facts.js";
import { Setting } from "../../src/model/settings.js";
import { Feature } from "../../src/rank/features.js";
import { packTrees, TREE_DEPTH, TREE_LEAVES } from "../../src/rank/trees.js";
import { DECODERS } from "../support/backends.js";
import {
  addLanguageModel,
  arcOf,
  decode,
  decodingOn,
  draftOf,
  entryOf,
  modelOf,
  RARITY,
  sigmoid,
} from "./drafts.js";

const { exp } = Math;

describe.each(DECODERS)("the %s decoder", (backend) => {
  const { rewrites, output, confidence } = decodingOn(backend);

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
    draft.settings.values[Setting.MinMargin] = toCost(1);
    expect(at()).toBe("x b c");
  });

  test("does not hand a word to the next best reading when the best is of a skipped kind", () => {
    const draft = draftOf([
      ["ty", "thank you", 4, "acronym"],
      ["ty", "try", 1],
    ]);
    expect(output(draft, "ty")).toBe("thank you");
    expect(output(draft, "ty", { skip: ["acronym"] })).toBe("ty");
    expect(output(draft, "ty", { skip: ["acronym"], minConfidence: 0 })).toBe("try");
    expect(output(draft, "ty", { skip: ["acronym", "spelling"], minConfidence: 0 })).toBe("ty");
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

  test("of overlapping rewrites, takes those of the likeliest path", () => {
    // A merge writes one word for two, which gains it a word's rarity.
    const around = (prior: number) =>
      draftOf([
        ["a b", "ab", 3 - RARITY, "merge"],
        ["b c", "bc", 4 - RARITY, "merge"],
        ["c", "see", prior],
      ]);
    expect(output(around(-2), "a b c")).toBe("a bc");
    expect(output(around(3), "a b c")).toBe("ab see");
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
    arcOf(draft, "u", 1).evidence[Evidence.Flags] = 0;
    expect(rewrites(draft, "u")).toMatchObject([{ target: "you", confidence: sigmoid(1) }]);
  });

  test("adds the trees to the posterior, as far as an arc's flags allow", () => {
    const draft = draftOf(["a", "b", "c", "dd"].map((word) => [word, "x", 1]));
    arcOf(draft, "b").evidence[Evidence.Flags] |= ArcFlag.Unranked;
    arcOf(draft, "c").evidence[Evidence.Flags] |= ArcFlag.Fixed;
    arcOf(draft, "c").evidence[Evidence.Prior] = 3 * SCORE_PER_NAT;
    // Level i asks whether the length is above i, so lengths 1 and 2 reach leaves 1 and 3.
    const levels = [...Array(TREE_DEPTH).keys()];
    const leaves = [...Array(TREE_LEAVES).keys()];
    draft.tables.trees = packTrees([
      { features: levels.map(() => Feature.Length), thresholds: levels, leaves },
    ]);
    expect(["a", "b", "c", "dd"].map((word) => confidence(draft, word))).toEqual([2, 1, 3, 4].map(sigmoid));
  });

  describe("with a language model", () => {
    const draft = draftOf([
      ["fne", "fine", 2],
      ["fne", "phone", 2],
      ["mah", "my", 3],
    ]);
    addLanguageModel(draft, ["i am fine", "we are fine", "lost my phone"]);

    test("lets the context choose, though it is in doubt itself", () => {
      expect(["i am fne", "lost my fne", "mah fne"].map((text) => output(draft, text))).toEqual([
        "i am fine",
        "lost my phone",
        "my phone",
      ]);
    });

    test("reads no context past the sentence", () => {
      for (const before of ["lost my. ", "i am!\n"])
        expect(confidence(draft, `${before}fne`)).toBe(confidence(draft, "fne"));
    });
  });

  test("drops a reading that is too far behind, before context or after", () => {
    for (const setting of [Setting.Doubt, Setting.Close]) {
      const draft = draftOf([
        ["a", "x", -3],
        ["b", "y", -3.25],
        ["c", "z", 5],
        ["c", "w", 1.75],
      ]);
      draft.settings.values[setting] = toCost(3);
      expect(output(draft, "a b", { minConfidence: 0 })).toBe("x b");
      expect(confidence(draft, "c")).toBe(sigmoid(5));
    }
  });

  test("charges for a capital only where it sets the word apart", () => {
    const draft = draftOf([["pls", "please", 3]]);
    draft.settings.values[Setting.NameCost] = toCost(2);
    expect(["go pls", "Pls go", "GO PLS", "go Pls", "PLS go"].map((text) => confidence(draft, text))).toEqual(
      [3, 3, 3, 1, 1].map(sigmoid),
    );
  });

  test("spells for the region that the text does, in any of its sentences", () => {
    const draft = draftOf([
      ["colr", "color", 3],
      ["colr", "colour", 3],
    ]);
    for (const word of ["color", "center"]) entryOf(draft, word).facts[Fact.Flags] = WordFlag.American;
    for (const word of ["colour", "centre"]) entryOf(draft, word).facts[Fact.Flags] = WordFlag.British;
    draft.settings.values[Setting.RegionCost] = toCost(4);
    expect(["centre. colr", "colr center", "colr"].map((text) => output(draft, text))).toEqual([
      "centre. colour",
      "color center",
      "colr",
    ]);
  });

  test("weighs a word by how noisy the rest of its sentence is", () => {
    const draft = draftOf([
      ["u", "you", 2],
      ["r", "are", 1],
    ]);
    // The levels are as likely as each other, and habits are e^3 times rarer at the second.
    const [noisy] = draft.settings.levels;
    draft.settings.levels = [noisy, noisy.map((cost) => cost && cost + toCost(3))];
    const oddsOfR = (noisyShare: number): number =>
      Math.log(noisyShare * exp(1) + (1 - noisyShare) * exp(-2));
    const [ifNoisy, ifClean] = [1 + exp(2), 1 + exp(-1)];
    expect(confidence(draft, "r")).toBeCloseTo(sigmoid(oddsOfR(1 / 2)), 2);
    expect(confidence(draft, "r. u")).toBe(confidence(draft, "r"));
    expect(confidence(draft, "r u")).toBeCloseTo(sigmoid(oddsOfR(ifNoisy / (ifNoisy + ifClean))), 2);
  });

  test("leaves a word among others that only another language explains", () => {
    const draft = draftOf([["u", "you", 2]]);
    Object.assign(draft.settings.values, {
      [Setting.ForeignCost]: toCost(15),
      [Setting.NovelCost]: toCost(5),
    });
    expect(output(draft, "u you you you")).toBe("you you you you");
    expect(output(draft, "u kuci nema nikoga")).toBe("u kuci nema nikoga");
  });
});
