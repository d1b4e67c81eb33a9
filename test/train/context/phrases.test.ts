import { expect, test } from "vitest";
import { SENTENCE_END } from "../../../src/model/word-ids.js";
import { ENGLISH } from "../../../src/text/language.js";
import { findPhrases, joinPhrases, type Phrase } from "../../../src/train/context/phrases.js";
import { readCorpus } from "../../../src/train/corpus/corpus.js";
import { toWordList } from "../../../src/train/corpus/word-list.js";

const list = toWordList("let me know please soon the big dog ran rare pair".split(" "), ENGLISH);
const times = (count: number, line: string): string[] => new Array(count).fill(line);
const corpus = await readCorpus(
  [
    times(40, "let me know"),
    times(40, "please let me know soon"),
    times(60, "lmk"),
    times(50, "the big dog ran"),
    times(50, "dog, soon zzz please"),
    ["rare pair"],
  ],
  [],
  { minCount: 1, memoryBytes: 1e6, backend: "reference" },
);
const found = (given: string[] = []): Map<string, Phrase> =>
  new Map(findPhrases(corpus, list, given, ENGLISH).map((phrase) => [phrase.text, phrase]));

test("finds repeated pairs of listed words, and longer runs only where a word has their initials", () => {
  expect([...found().keys()].sort()).toEqual([
    "big dog",
    "dog ran",
    "know soon",
    "let me",
    "let me know",
    "me know",
    "please let",
    "the big",
  ]);
  expect(found().get("let me know")).toMatchObject({
    count: 80,
    ids: ["let", "me", "know"].map((word) => corpus.ids.get(word)),
  });
});

test("a phrase is as whole as its ends are free", () => {
  const phrases = found(["the big dog ran"]);
  const [free, sometimes, oneEnd, bound] = ["the big dog ran", "let me know", "the big", "big dog"].map(
    (text) => (phrases.get(text) as Phrase).wholeness,
  );
  expect(free).toBe(1);
  expect(sometimes).toBeCloseTo((free + bound) / 2, 12);
  expect(oneEnd).toBeGreaterThan(bound);
});

test("joining leaves some uses apart, and loses no word", () => {
  const phrases = [
    [3, 4],
    [3, 4, 5],
  ].map((ids) => ({ text: "", ids, count: 1e6, wholeness: 1, common: true }));
  const text = Array.from({ length: 300 }, () => [3, 4, 5, 3, SENTENCE_END, 4, 3, 4, SENTENCE_END]).flat();
  const join = (seed: number): number[] => [
    ...[...joinPhrases([Uint32Array.from(text)], phrases, 10, seed)][0],
  ];
  expect(join(1).flatMap((id) => phrases[id - 10]?.ids ?? id)).toEqual(text);
  expect(new Set(join(1))).toEqual(new Set([SENTENCE_END, 3, 4, 5, 10, 11]));
  expect(join(1)).toEqual(join(1));
  expect(join(1)).not.toEqual(join(2));
});
