import { expect, test } from "vitest";
import { ENGLISH } from "../../../src/text/language.js";
import { raritiesOf } from "../../../src/train/context/language-model.js";
import { noisinessOf } from "../../../src/train/context/study.js";
import { readCorpus } from "../../../src/train/corpus/corpus.js";
import { toWordList } from "../../../src/train/corpus/word-list.js";
import { changesMeaning, lettersOf } from "../../../src/train/readings/roles.js";
import { standardText, unlistedWords } from "../../../src/train/readings/standard-text.js";

const list = toWordList(["see", "you", "wit", "secured", "dog"], ENGLISH);
const corpus = await readCorpus([["see u", "see you wit", "wit wit wit"]], [["see you bob", "you"]], {
  minCount: 1,
  memoryBytes: 1e6,
  backend: "reference",
});
const study = { corpus, list };

test("noisiness compares a word's rates in the two texts", () => {
  // The noisy text is twice as long, so ln((noisy / 2 + 1) / (clean + 1)).
  const noisiness = ["wit", "see", "you"].map((word) => noisinessOf(study, corpus.ids.get(word) as number));
  expect(noisiness).toEqual([Math.log(3), 0, Math.log(1.5 / 3)]);
});

test("standard text is the clean text and the noisy lines with no suspect word", () => {
  const ids = [...standardText(study, unlistedWords(study)).text].flatMap((block) => [...block]);
  expect(ids.map((id) => corpus.words[id]).join(" ")).toBe(
    "see you <unk> </s> you </s> see you wit </s> wit wit wit </s>",
  );
});

test("a word that the text lacks is rarer than any that it has", () => {
  const [absent, once, often] = raritiesOf(Float64Array.of(0, 1, 8));
  expect(once - often).toBeCloseTo(Math.log(8), 12);
  expect(absent).toBeGreaterThan(once);
  expect(absent).toBeLessThan(Infinity);
});

test("a language's letters leave out those of a rare loan word", () => {
  const letters = lettersOf([...new Array(100_000).fill("über"), "señor"]);
  expect([..."üñ"].map((letter) => letters.includes(letter))).toEqual([true, false]);
});

test.each([
  ["resecured", "secured", true],
  ["secured", "unsecured", true],
  ["dog's", "dog", true],
  ["2", "two", true],
  ["2", "too", false],
  ["secred", "secured", false],
])("whether %s to %s changes the meaning", (source, target, expected) => {
  expect(changesMeaning({ language: ENGLISH, list }, source, target)).toBe(expected);
});
