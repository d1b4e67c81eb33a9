import { describe, expect, test } from "vitest";
import { openDecoder } from "../../src/decode/open-decoder.js";
import type { LayerContents } from "../../src/layer/build/contents.js";
import { packLayer } from "../../src/layer/build/pack-layer.js";
import { EDIT_KINDS } from "../../src/model/edit-kind.js";
import { Fact, Listing } from "../../src/model/facts.js";
import { parseSenses } from "../../src/model/sense.js";
import { Random } from "../../src/random.js";
import {
  addLanguageModel,
  applied,
  type Draft,
  decode,
  draftOf,
  entryOf,
  modelOf,
} from "../decode/drafts.js";
import { many, randomDraft, randomTexts, randomWord } from "../decode/random-drafts.js";
import { DECODERS } from "../support/backends.js";
import { pick } from "../support/random-text.js";

const glossaryOf = (rows: Record<string, string>) =>
  new Map(Object.entries(rows).map(([form, readings]) => [form, parseSenses(form, readings.split(" | "))]));

function layered(draft: Draft, contents: Partial<LayerContents>) {
  const model = modelOf(draft);
  const whole = { readings: new Map(), vocabulary: [], pack: undefined, ...contents };
  model.lay(packLayer(whole, model.lexicon, model.packed.channel));
  return model;
}

const packOf = (rows: Record<string, string>, notes: [string, string][] = []) => ({
  glossary: glossaryOf(rows),
  words: [],
  notes,
  pairs: [],
});

describe.each(DECODERS)("on %s", (backend) => {
  const outputs = (draft: Draft, contents: Partial<LayerContents>, texts: string[], settings = {}) =>
    decode(layered(draft, contents), backend, texts, settings).map((found, at) => applied(texts[at], found));

  test("with no context to hear, a reading's confidence is its share", () => {
    const model = layered(draftOf([]), { readings: glossaryOf({ blk: "black 0.7 | block 0.2 | blk" }) });
    const decoder = openDecoder(model, backend, 1);
    const { rewrites, readings } = decoder.read("blk", { skip: [], minConfidence: undefined });
    decoder.close();
    expect(rewrites.map(({ target }) => target)).toEqual(["black"]);
    expect(readings.map(({ target, confidence }) => [target, confidence])).toEqual([
      ["black", expect.closeTo(0.7, 2)],
      ["block", expect.closeTo(0.2, 2)],
    ]);
  });

  test("the model's language model chooses for each use, and its own reading is ruled out", () => {
    const draft = draftOf([["blk", "bulk", 8]]);
    addLanguageModel(draft, many(20, () => ["hot black coffee", "east block door", "in bulk now"]).flat());
    const texts = ["hot blk coffee", "east blk door", "in blk now"];
    expect(outputs(draft, {}, texts)[2]).toBe("in bulk now");
    expect(outputs(draft, { readings: glossaryOf({ blk: "black | block" }) }, texts)).toEqual([
      "hot black coffee",
      "east block door",
      expect.stringMatching(/^in (black|block) now$/),
    ]);
  });

  test("a form or a reading may be a phrase, or a word that the model lacks", () => {
    const readings = glossaryOf({ "f d": "front desk", nsp: "Nespresso", same: "same 0.8 | some" });
    expect(outputs(draftOf([]), { readings }, ["f d has nsp, same"])).toEqual([
      "front desk has Nespresso, same",
    ]);
  });

  test("a caller's cut-off and skipped kinds hold", () => {
    const readings = glossaryOf({ blk: "black 0.6 | block", fd: "front desk" });
    expect(outputs(draftOf([]), { readings }, ["blk fd"], { minConfidence: 0.7 })).toEqual([
      "blk front desk",
    ]);
    expect(outputs(draftOf([]), { readings }, ["blk fd"], { skip: ["acronym"] })).toEqual(["black fd"]);
  });

  test("a vocabulary's word stays, whatever the model makes of it", () => {
    const draft = draftOf([
      ["shure", "sure", 8],
      ["u", "you", 8],
    ]);
    expect(outputs(draft, { vocabulary: [["Shure SM58", 1]] }, ["u shure"])).toEqual(["you shure"]);
  });

  test("a pack's notes choose by neighbours, and by the line's topic", () => {
    const notes = many(8, (): [string, string][] => [
      ["bank", "called to confirm payment"],
      ["bank", "customer confirmed address"],
      ["bank", "overdraft fee refunded, checking"],
      ["phones", "router light blinking, cooking"],
    ]).flat();
    const pack = packOf({ conf: "confirmed | confirm", ckg: "checking | cooking", cust: "customer" }, notes);
    const texts = ["to conf it", "cust conf it", "overdraft fee zzz ckg", "router light zzz ckg"];
    expect(outputs(draftOf([]), { pack }, texts)).toEqual([
      "to confirm it",
      "customer confirmed it",
      "overdraft fee zzz checking",
      "router light zzz cooking",
    ]);
  });

  test("a dot goes with its form only where the line's forms mostly have one, and it ends no sentence", () => {
    const pack = packOf({ cust: "customer", acct: "account", bal: "balance" });
    const texts = ["Cust. asks acct. bal. Then left", "Cust asks acct bal. then left", "cust. asks bal. now"];
    expect(outputs(draftOf([]), { pack }, texts)).toEqual([
      "customer asks account balance. Then left",
      "customer asks account balance. then left",
      "customer. asks balance. now",
    ]);
  });

  test("among a pack's forms, the model does not doubt an ordinary word", () => {
    const draft = draftOf([["on", "one", 4]]);
    entryOf(draft, "on").facts[Fact.Listing] = Listing.Word;
    const pack = packOf({ chg: "charge", stmt: "statement" });
    expect(outputs(draft, { pack }, ["chg on stmt", "just on"])).toEqual(["charge on statement", "just one"]);
  });

  test("the user's lists beat a pack", () => {
    const pack = packOf({ cust: "customer", acct: "account", bal: "balance" });
    const contents = { pack, readings: glossaryOf({ cust: "custodian" }), vocabulary: [["bal", 1] as const] };
    expect(outputs(draftOf([]), contents, ["cust acct bal"])).toEqual(["custodian account bal"]);
  });
});

function randomContents(random: Random, words: readonly string[]): LayerContents {
  const word = () => (random.below(4) ? pick(random, words) : randomWord(random));
  const phrase = (most: number) => many(1 + random.below(most), word).join(" ");
  const form = () => pick(random, [phrase(2), word(), word(), "<num>a", "ab<num>", "a/", "&", "#<num>"]);
  const glossary = (size: number) =>
    new Map(
      many(size, form).map((each) => [
        each,
        parseSenses(
          each,
          many(1 + random.below(3), () => (random.below(5) ? phrase(2) : each)),
        ),
      ]),
    );
  const topic = () => pick(random, ["x", "y", "z"]);
  const pack = {
    glossary: glossary(8),
    words: many(2, () => [word(), 1] as const),
    notes: many(10, () => [topic(), phrase(8)] as const),
    pairs: many(5, () => [topic(), word(), word(), 1 + random.below(9)] as const),
  };
  return {
    readings: glossary(random.below(3)),
    vocabulary: many(random.below(4), () => [phrase(3), 1 + random.below(5)] as const),
    pack: random.below(3) ? pack : undefined,
  };
}

test("the backends agree on random layers over random models, and rewrites never overlap", () => {
  const random = new Random(7);
  let changed = 0;
  for (let round = 0; round < 60; round++) {
    const words = many(12, () => randomWord(random));
    const draft = randomDraft(random, words);
    const model = layered(draft, randomContents(random, words));
    const texts = randomTexts(
      random,
      words,
      many(30, () => random.below(16)),
    );
    const skip = EDIT_KINDS.filter(() => random.below(8) === 0);
    const settings = { skip, minConfidence: pick(random, [undefined, undefined, 0, 0.3]) };
    const [native, ...others] = DECODERS.map((backend) => {
      const decoder = openDecoder(model, backend, 1);
      const found = texts.map((text) => decoder.read(text, settings));
      decoder.close();
      return found;
    });
    for (const other of others)
      for (const [at, text] of texts.entries()) expect(native[at], JSON.stringify(text)).toEqual(other[at]);
    for (const { rewrites } of native)
      expect(rewrites.filter(({ start }, at) => start < rewrites[at - 1]?.end)).toEqual([]);
    const bare = decode(modelOf(draft), "native", texts, settings);
    changed += texts.filter(
      (text, at) => applied(text, bare[at]) !== applied(text, native[at].rewrites),
    ).length;
  }
  expect(changed).toBeGreaterThan(300);
});
