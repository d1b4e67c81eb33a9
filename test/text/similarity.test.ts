import { expect, test } from "vitest";
import { Listing } from "../../src/model/facts.js";
import { ENGLISH } from "../../src/text/language.js";
import {
  asInitials,
  editDistance,
  initialsOf,
  isAcronymOf,
  lexicalSimilarity,
} from "../../src/text/similarity.js";
import { toWordList } from "../../src/train/corpus/word-list.js";

test.each([
  ["kitten", "sitting", 3],
  ["", "abc", 3],
  ["abc", "", 3],
  ["teh", "the", 2],
  ["same", "same", 0],
])("%j is from %j by %i edits", (a, b, distance) => expect(editDistance(a, b)).toBe(distance));

// Longest common subsequence / longer length / (1 + edits between the skeletons).
test.each([
  ["tmrw", "tomorrow", 4 / 8 / 1],
  ["goooood", "good", 4 / 7 / 1],
  ["fone", "phone", 3 / 5 / 3],
  ["dont", "don't", 4 / 5 / 1],
  ["gr8", "great", 4 / 7 / 3],
  ["2day", "today", 5 / 6 / 2],
  ["xyz", "abc", 0],
])("the similarity of %s to %s", (noisy, canonical, expected) => {
  expect(lexicalSimilarity(ENGLISH)(noisy, canonical)).toBeCloseTo(expected, 12);
});

test("another language brings its own vowels and readings", () => {
  const german = lexicalSimilarity({ ...ENGLISH, vowels: "aeiouäöü", readings: { 8: ["acht"] } });
  expect(german("n8", "nacht")).toBe(1);
  expect(german("fr", "für")).toBeCloseTo(2 / 3, 12);
});

test("a digit in an acronym must sound like its word", () => {
  expect([initialsOf("i love you too"), asInitials("ily2", ENGLISH)]).toEqual(["ilyt", "ilyt"]);
  const phrases = ["got to go", "got the go", "got to", "got to go now"];
  expect(phrases.filter((phrase) => isAcronymOf("g2g", phrase, ENGLISH))).toEqual(["got to go"]);
  expect(isAcronymOf("g", "go", ENGLISH)).toBe(false);
});

test("a word list tells names from words, and holds only the language's one-letter words", () => {
  const list = toWordList(["Paris", "bill", "Bill", "May", "may", "u", "ice cream", "z".repeat(65)], ENGLISH);
  const { Name, Word } = Listing;
  expect(Object.fromEntries(list)).toEqual({ a: Word, i: Word, paris: Name, bill: Word, may: Word });
});
