import { expect, test } from "vitest";
import { Fact, Listing } from "../../src/model/facts.js";
import { ENGLISH } from "../../src/text/language.js";
import { addArc, entryOf, newEntries } from "../../src/train/draft.js";
import { applyPolicy } from "../../src/train/lexicon/policy.js";

test("contractions and plural possessives lose only the readings that restyle them", () => {
  const entries = newEntries();
  for (const word of ["who", "drivers", "goin"]) entryOf(entries, word).facts[Fact.Listing] = Listing.Word;
  const pairs = [
    ["who're", "who are"],
    ["who're", "where"],
    ["drivers'", "driver's"],
    ["goin'", "going"],
  ];
  for (const [form, target] of pairs) addArc(entries, form, target, "spelling", 1);
  applyPolicy(entries, ENGLISH);
  expect([...entries].flatMap(([form, { arcs }]) => arcs.map(({ target }) => [form, target]))).toEqual([
    pairs[1],
    pairs[3],
  ]);
});
