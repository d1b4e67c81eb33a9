import { describe, expect, test } from "vitest";
import { COST_PER_LETTER } from "../../src/candidates/proposer.js";
import { packChannel } from "../../src/channel/channel.js";
import { DROP_STEP, dropCell, Place, packDrops } from "../../src/channel/drops.js";
import { EDIT_COUNT } from "../../src/channel/edits.js";
import { toCost, toNats } from "../../src/model/cost.js";
import { ArcFlag, Evidence, Fact, Listing, RARITY_PER_NAT, WordFlag } from "../../src/model/facts.js";
import { Parts, Setting } from "../../src/model/settings.js";
import { addArc, type Draft, decodingOn, draftOf, entryOf, RARITY, sigmoid } from "../decode/drafts.js";
import { DECODERS } from "../support/backends.js";

const RARITIES = { phone: 8, call: 8, my: 8, in: 7, side: 7, ins: 9, ide: 9, today: 15 };

/** Each process costs 2 nats; then an edit costs 4, a missing space 1 and a space too many 3. */
function guessingDraft(): Draft {
  const draft = draftOf([]);
  for (const [word, rarity] of Object.entries(RARITIES))
    Object.assign(entryOf(draft, word).facts, {
      [Fact.Flags]: WordFlag.Target,
      [Fact.Rarity]: rarity * RARITY_PER_NAT,
    });
  draft.tables.channel = packChannel(new Array(EDIT_COUNT).fill(toCost(4)), []);
  draft.settings.letters = "abcdefghijklmnopqrstuvwxyz'0123456789";
  draft.settings.levels = [[0, 0, 2, 2, 2].map(toCost)];
  for (const first of [Setting.TypoLimit, Setting.DroppedLimit]) {
    for (const [offset, value] of [1, 0, toCost(14.5), 1000].entries())
      draft.settings.values[(first + offset) as Setting] = value;
  }
  Object.assign(draft.settings.values, {
    [Setting.ShortestGuess]: 3,
    [Setting.NovelCost]: toCost(3),
    [Setting.SplitCost]: toCost(1),
    [Setting.MergeCost]: toCost(3),
    [Setting.ReadsParts]: 1,
  });
  return draft;
}

/** The cost of an unseen word being meant as written. */
const own = (word: string): number => 3 + word.length * toNats(COST_PER_LETTER);
const atOdds = (odds: number) => expect.closeTo(sigmoid(odds), 2);

describe.each(DECODERS)("the %s decoder", (backend) => {
  const { rewrites, output } = decodingOn(backend);
  const draft = guessingDraft();

  test("proposes a word near an unseen one, at the odds that the channel gives", () => {
    expect(rewrites(draft, "phnoe")).toMatchObject([
      { target: "phone", confidence: atOdds(own("phnoe") - 2 - 4 - 8) },
    ]);
  });

  test("finds an early slip in a long word", () => {
    const long = guessingDraft();
    for (const word of ["internationalisation", "internationally", "intentionally"])
      Object.assign(entryOf(long, word).facts, { [Fact.Flags]: WordFlag.Target });
    long.settings.values[Setting.TypoBudget] = 200;
    expect(output(long, "niternationalisation")).toBe("internationalisation");
  });

  test("searches for a stretched word with its runs cut to three letters", () => {
    const stretching = guessingDraft();
    stretching.settings.values[Setting.TypoCost] = toCost(16.5);
    expect(output(stretching, "phoooooooone")).toBe("phone");
  });

  test("reads stretched shorthand as its usual reading, of the same kind", () => {
    const stretching = guessingDraft();
    stretching.settings.values[Setting.TypoCost] = 0;
    for (const row of [
      ["pls", "please", 8],
      ["idk", "i don't know", 8, "acronym"],
      ["gooda", "good", 8],
      ["u", "you", 8],
    ] as const)
      addArc(stretching, row).evidence[Evidence.Flags] |= ArcFlag.Usual;
    expect(rewrites(stretching, "plsssss")).toMatchObject([
      { target: "please", confidence: atOdds(own("plsssss") - 2 - 2 - 1 - RARITY) },
    ]);
    expect(rewrites(stretching, "iiidkk", { minConfidence: 0 })).toMatchObject([{ kind: "acronym" }]);
    expect(output(stretching, "gooooda ppls uuuu", { minConfidence: 0 })).toBe("good ppls uuuu");
  });

  test("searches for a word of the lexicon only if it is unproven and not spared", () => {
    const outputs = [0, WordFlag.Unproven, WordFlag.Unproven | WordFlag.Spared].map((flags) => {
      const listing = guessingDraft();
      Object.assign(entryOf(listing, "phoney").facts, {
        [Fact.Flags]: flags,
        [Fact.Rarity]: 20 * RARITY_PER_NAT,
      });
      return output(listing, "phoney");
    });
    expect(outputs).toEqual(["phoney", "phone", "phoney"]);
  });

  test("adds up the processes that lead to one word", () => {
    // With no alphabet, keeping any letter is free and dropping one costs 3 nats.
    const costs = new Uint8Array(dropCell(1, 1, 0, Place.First, 0)).map(
      (_, cell) => ((cell % 2) * toCost(3)) / DROP_STEP,
    );
    const dropping = guessingDraft();
    dropping.tables.drops = packDrops("", costs);
    const either = Math.log(Math.exp(-4) + Math.exp(-3));
    const [both, dropped] = rewrites(dropping, "phne. phn", { minConfidence: 0 });
    expect(both).toMatchObject({ target: "phone", confidence: atOdds(own("phne") - 2 + either - 8) });
    expect(dropped.target).toBe("phone");
    expect(Math.log(dropped.confidence)).toBeCloseTo(own("phn") - 2 - 6 - 8, 1);
  });

  test("splits an unseen word into the two commonest", () => {
    expect(rewrites(draft, "inside")).toMatchObject([
      { target: "in side", kind: "split", confidence: atOdds(own("inside") - 2 - 1 - 14) },
    ]);
  });

  test("cuts a number from a listed word or its usual short form, but not from a unit", () => {
    const counting = guessingDraft();
    counting.settings.values[Setting.TypoCost] = 0;
    addArc(counting, ["cls", "calls", RARITY]).evidence[Evidence.Flags] |= ArcFlag.Usual;
    for (const word of ["calls", "in"])
      Object.assign(entryOf(counting, word).facts, {
        [Fact.Flags]: WordFlag.Target,
        [Fact.Listing]: Listing.Word,
      });
    entryOf(counting, "6");
    expect(output(counting, "6calls 120calls 12cls 6in 6side", { minConfidence: 0 })).toBe(
      "6 calls 120 calls 12 calls 6in 6side",
    );
  });

  test("reads a semicolon as an apostrophe where that makes a word", () => {
    const slipping = guessingDraft();
    entryOf(slipping, "don't").facts[Fact.Flags] = WordFlag.Target;
    expect(output(slipping, "don;t a;b in;my", { minConfidence: 0 })).toBe("don't a;b in;my");
  });

  test("reads a sign that has readings apart from the word that it runs into", () => {
    const signed = guessingDraft();
    for (const [form, target] of [
      ["w/", "with"],
      ["w/out", "without"],
      ["ppl", "people"],
    ])
      addArc(signed, [form, target, RARITY]);
    const found = rewrites(signed, "w/ppl w/out w/o r/ppl w/a/b w/a.b and/or", { minConfidence: 0.1 });
    expect(found.map(({ start, end, target }) => [start, end, target])).toEqual([
      [0, 2, "with"],
      [2, 5, "people"],
      [6, 11, "without"],
    ]);
  });

  test("merges two words that spell one, if the model has a cost for that", () => {
    expect(rewrites(draft, "toda y", { minConfidence: 0 })).toMatchObject([
      {
        end: 6,
        target: "today",
        kind: "merge",
        confidence: expect.closeTo(sigmoid(own("toda") + own("y") - 2 - 3 - 15), 2),
      },
    ]);
    const unmerging = guessingDraft();
    unmerging.settings.values[Setting.MergeCost] = 0;
    expect(output(unmerging, "toda y", { minConfidence: 0 })).toBe("toda y");
  });

  test("mends a word with a first capital or in capitals", () => {
    expect(output(draft, "Phnoe. CALL MY PHNOE")).toBe("phone. CALL MY phone");
  });

  test("guesses nothing for names, codes, short words, other scripts or a word that it knows", () => {
    const knowing = guessingDraft();
    entryOf(knowing, "phoen");
    for (const word of ["phNoe", "ph0ne3", "mi", "phonж", "phon'", "phoen"])
      expect(output(knowing, word, { minConfidence: 0 })).toBe(word);
  });

  test("reads the longer parts of a hyphenated word that it knows nothing of", () => {
    const parted = guessingDraft();
    addArc(parted, ["u", "you", RARITY]);
    entryOf(parted, "phnoe-in").facts[Fact.Listing] = Listing.Word;
    const at = (text: string): string => output(parted, text, { minConfidence: 0.01 });
    expect(at("u phnoe-call u-call")).toBe("you phone-call u-call");
    for (const text of ["phnoe-in", "phnoe-2", "phnoe/call", "phnoe-a.b"]) expect(at(text)).toBe(text);
    parted.settings.values[Setting.ReadsParts] = 0;
    expect(at("phnoe-call")).toBe("phnoe-call");
  });

  test("reads the parts of slashed forms for a domain, and short ones only if the domain taught them", () => {
    const domain = guessingDraft();
    domain.settings.values[Setting.ReadsParts] = Parts.Joined;
    for (const [form, target] of [
      ["sd", "side"],
      ["cl", "call"],
      ["c", "call"],
    ])
      addArc(domain, [form, target, RARITY]);
    for (const form of ["sd", "c"])
      entryOf(domain, form).arcs[0].evidence[Evidence.Flags] |= ArcFlag.Unranked;
    const at = (text: string): string => output(domain, text, { minConfidence: 0.01 });
    expect(at("phnoe/sd sd&cl phnoe/ in MY/SD/SD in-sd")).toBe(
      "phone/side side&cl phone/ in MY/side/side in-side",
    );
    for (const text of ["c/phnoe", "phnoe/c", "sd/", "my/sd/sd", "sd/b2", "c-in"])
      expect(at(text)).toBe(text);
  });
});
