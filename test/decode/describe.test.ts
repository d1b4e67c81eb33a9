import { expect, test } from "vitest";
import { SentenceDecoder } from "../../src/decode/decoder.js";
import { Sentence } from "../../src/decode/sentence.js";
import { LanguageModel } from "../../src/lm/language-model.js";
import { COST_PER_SCORE, EVIDENCE, Evidence, FACTS, Fact, Listing } from "../../src/model/facts.js";
import { SENTENCE_END } from "../../src/model/word-ids.js";
import { FEATURES, Feature } from "../../src/rank/features.js";
import { TokenClass } from "../../src/text/token.js";
import { type Draft, entryOf, orderArcs } from "../../src/train/draft.js";
import { addLanguageModel, draftOf, idsOf, modelOf } from "./drafts.js";

/** The features of the first option at a token, by name. */
function featuresAt(draft: Draft, text: string, token: number): Record<string, number> {
  const { tables } = modelOf(draft);
  const decoder = new SentenceDecoder(tables);
  const [{ features }] = decoder.optionsAt(new Sentence(text, tables.lexicon), token);
  return Object.fromEntries(Array.from(features, (value, index) => [Feature[index], value]));
}

test("the counts of features, facts and evidence are those of their enums", () => {
  const sizes = [Feature, Fact, Evidence].map((names) => Object.keys(names).length / 2);
  expect(sizes).toEqual([FEATURES, FACTS, EVIDENCE]);
});

test("facts and evidence arrive under their own names", () => {
  const draft = draftOf([
    ["u", "you", 2],
    ["u", "up", 0.5],
  ]);
  const { facts, arcs } = entryOf(draft.entries, "u");
  Object.assign(facts, { [Fact.Count]: 11, [Fact.Noisiness]: -12, [Fact.GoldKept]: 13 });
  Object.assign(arcs[0].evidence, { [Evidence.Cosine]: 21, [Evidence.GoldShare]: 22 });
  Object.assign(entryOf(draft.entries, "you").facts, { [Fact.Count]: 31, [Fact.Rarity]: 32 });
  expect(featuresAt(draft, "u", 0)).toMatchObject({
    ...{ Count: 11, Noisiness: -12, GoldKept: 13, Cosine: 21, PairShare: 22 },
    ...{ TargetRarity: 32, CountGain: 20, Prior: 16, PriorLead: 12, Bias: 1 },
  });
});

test.each([
  ["tmrw", "tomorrow", { Length: 4, LengthGain: 4, CommonPrefix: 25, CommonSuffix: 25, Subsequence: 1 }],
  ["dont", "don't", { CommonPrefix: 75, SameLetters: 1 }],
  ["sooo", "so", { LengthGain: -2, CommonPrefix: 50, SameLetters: 2, Subsequence: 0 }],
  ["teh", "the", { CommonSuffix: 0, SameLetters: 0, Subsequence: 0 }],
])("the spelling of %s for %s", (source, target, expected) => {
  expect(featuresAt(draftOf([[source, target, 0]]), source, 0)).toMatchObject(expected);
});

test.each([
  ["so Pls go", 1, { Capital: 1, Shout: 0, Before: TokenClass.Word }],
  ["so go. Pls", 3, { Capital: 0, Before: TokenClass.Stop, After: -1 }],
  ["so PLS go", 1, { Capital: 0, Shout: 1 }],
  ["SO PLS GO", 1, { Shout: 0 }],
  ["so pLs, go", 1, { MixedCase: 1, After: TokenClass.Pause }],
  ["so U go", 1, { Capital: 0, LoneCapital: 1 }],
])("the case and neighbours in %j", (text, token, expected) => {
  expect(
    featuresAt(
      draftOf([
        ["pls", "please", 0],
        ["u", "you", 0],
      ]),
      text,
      token,
    ),
  ).toMatchObject(expected);
});

test("the line is described without the word itself", () => {
  const draft = draftOf([["u", "you", 0]]);
  const shorthand = entryOf(draft.entries, "u");
  orderArcs(shorthand, shorthand.arcs[0]);
  shorthand.facts[Fact.Informality] = 40;
  entryOf(draft.entries, "you").facts[Fact.Listing] = Listing.Word;
  expect(featuresAt(draft, "u, you you zzz u!", 0)).toMatchObject({
    LineWords: 4,
    LineUnlisted: 50,
    LineShorthand: 1,
    LineInformality: 10,
  });
});

test.each([1, 2, 3, 5])("at order %i, the gain is the difference of two whole sentences' costs", (order) => {
  const draft = draftOf([["x", "b c", 0, "split"]]);
  addLanguageModel(draft, ["a b c d e", "a a b c a", "d x e e a b", "b c d a a b c d e"], order);
  const cost = (text: string): number =>
    new LanguageModel(draft.lm)
      .score(Uint32Array.of(...idsOf(draft.entries, text.split(" ")), SENTENCE_END))
      .reduce((sum, each) => sum + each);
  for (const text of ["x", "a x", "x d e", "a a x d", "b c d a a x d e e a b"]) {
    const gain = (cost(text) - cost(text.replace("x", "b c"))) / COST_PER_SCORE;
    expect(featuresAt(draft, text, text.indexOf("x") / 2).Gain).toBe(gain | 0);
  }
});
