import { describe, expect, test } from "vitest";
import { BACKENDS } from "../../src/backend.js";
import { FIELDS, Field, ROW_FIELDS } from "../../src/decode/batch-decoder.js";
import { decodeKernels } from "../../src/decode/kernels.js";
import { LanguageModel } from "../../src/lm/language-model.js";
import { ArcFlag, COST_PER_SCORE, EVIDENCE, Evidence, FACTS, Fact, Listing } from "../../src/model/facts.js";
import { LEVEL_FIELDS, Level, SETTINGS, Setting } from "../../src/model/settings.js";
import { SENTENCE_END } from "../../src/model/word-ids.js";
import { FEATURES, Feature } from "../../src/rank/features.js";
import { ALPHABET } from "../../src/text/alphabet.js";
import { toBatch } from "../../src/text/batch.js";
import { LetterCase, TokenClass } from "../../src/text/token.js";
import { addLanguageModel, arcOf, type Draft, draftOf, entryOf, idsOf, packDraft } from "../decode/drafts.js";

test("each count is that of its enum", () => {
  const sizes = [Feature, Fact, Evidence, Setting, Level, Field].map(
    (names) => Object.keys(names).length / 2,
  );
  expect(sizes).toEqual([FEATURES, FACTS, EVIDENCE, SETTINGS, LEVEL_FIELDS, FIELDS]);
});

describe.each(BACKENDS)("the %s features", (backend) => {
  /** Those of the text's first option, by name. */
  function featuresOf(draft: Draft, text: string): Record<string, number> {
    const rows = decodeKernels(backend).describeOptions(packDraft(draft), ALPHABET, toBatch([text]), 1);
    return Object.fromEntries(
      Array.from(rows.subarray(FIELDS, ROW_FIELDS), (value, at) => [Feature[at], value]),
    );
  }

  test("hold facts, evidence and odds under their own names", () => {
    const draft = draftOf([
      ["u", "you", 2],
      ["u", "up", 0.5],
    ]);
    const { facts, arcs } = entryOf(draft, "u");
    Object.assign(facts, {
      [Fact.Count]: 11,
      [Fact.Noisiness]: -12,
      [Fact.GoldKept]: 13,
      [Fact.Frequency]: 14,
    });
    Object.assign(arcs[0].evidence, { [Evidence.Cosine]: 21, [Evidence.GoldShare]: 22 });
    arcs[0].evidence[Evidence.Flags] |= ArcFlag.Attested;
    Object.assign(entryOf(draft, "you").facts, { [Fact.Count]: 31, [Fact.Capitalised]: 32 });
    expect(featuresOf(draft, "u")).toMatchObject({
      ...{
        Seen: 1,
        Count: 11,
        Noisiness: -12,
        GoldKept: 13,
        Frequency: 14,
        Attested: 1,
        Cosine: 21,
        PairShare: 22,
      },
      ...{ TargetCapitalised: 32, CountGain: 20, FrequencyGain: -14 },
      ...{ Channel: -16, Prior: 16, Posterior: 16, Lift: 0, Base: 16, Lead: 12 },
    });
  });

  test.each([
    ["tmrw", "tomorrow", { Length: 4, LengthGain: 4, CommonPrefix: 25, CommonSuffix: 25, Subsequence: 1 }],
    ["dont", "don't", { CommonPrefix: 75, SameLetters: 1, HasDigit: 0 }],
    ["sooo", "so", { LengthGain: -2, CommonPrefix: 50, SameLetters: 2, Subsequence: 0 }],
    ["gr8", "great", { CommonSuffix: 0, SameLetters: 0, Subsequence: 0, HasDigit: 1 }],
  ])("of the spelling of %s for %s", (source, target, expected) => {
    expect(featuresOf(draftOf([[source, target, 0]]), source)).toMatchObject(expected);
  });

  test.each([
    ["so Pls go", { Case: LetterCase.Title, StandsOut: 1, Opens: 0, Before: TokenClass.Word, Repeated: 0 }],
    ["so go. Pls", { StandsOut: 0, Opens: 1, Before: -1, After: -1 }],
    ["so PLS Go on", { Case: LetterCase.Upper, StandsOut: 1, BeforeStandsOut: 0, AfterStandsOut: 1 }],
    ["SO PLS GO", { StandsOut: 0, Capitals: 100 }],
    ["4 pls, PLS", { Before: TokenClass.Number, After: TokenClass.Pause, Repeated: 1 }],
  ])("of the case and neighbours in %j", (text, expected) => {
    expect(featuresOf(draftOf([["pls", "please", 0]]), text)).toMatchObject(expected);
  });

  test("describe the sentence without the word itself", () => {
    const draft = draftOf([["u", "you", 0]]);
    arcOf(draft, "u").evidence[Evidence.Flags] |= ArcFlag.Usual;
    entryOf(draft, "u").facts[Fact.Informality] = 40;
    entryOf(draft, "you").facts[Fact.Listing] = Listing.Word;
    expect(featuresOf(draft, "u, you you zzz u! u u u")).toMatchObject({
      Words: 4,
      Unlisted: 50,
      Shorthand: 1,
      Elsewhere: 3,
      LineInformality: 10,
    });
  });

  test.each([1, 2, 3, 5])("give the difference of two whole sentences' costs at order %i", (order) => {
    const draft = draftOf([["x", "b c", 0, "split"]]);
    addLanguageModel(draft, ["a b c d e", "a a b c a", "d x e e a b", "b c d a a b c d e"], order);
    const cost = (text: string): number =>
      new LanguageModel(draft.tables.lm as Uint8Array)
        .score(Uint32Array.of(...idsOf(draft, text.split(" ")), SENTENCE_END))
        .reduce((sum, each) => sum + each);
    for (const text of ["x d", "a x", "x d e", "a a x d", "b c d a a x d e e a b"]) {
      const gain = (cost(text) - cost(text.replace("x", "b c"))) / COST_PER_SCORE;
      expect(featuresOf(draft, text)).toMatchObject({ Posterior: gain | 0, Lift: gain | 0 });
    }
  });
});
