import { expect, test } from "vitest";
import { ArcFlag, Fact, Listing } from "../../src/model/facts.js";
import { addArc, entryOf, hasFlag, newEntries, orderArcs } from "../../src/train/draft.js";
import { applyPolicy, fixLaughter } from "../../src/train/lexicon/policy.js";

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
  applyPolicy(entries);
  expect([...entries].flatMap(([form, { arcs }]) => arcs.map(({ target }) => [form, target]))).toEqual([
    pairs[1],
    pairs[3],
  ]);
});

test("of acronyms, only laughter that no label spoke of is fixed", () => {
  const entries = newEntries();
  const arcs = ["rofl", "lmao", "btw", "rt"].map((form) => {
    const arc = addArc(entries, form, "a phrase", "acronym", 3);
    orderArcs(entryOf(entries, form), arc);
    return arc;
  });
  entryOf(entries, "lmao").facts[Fact.GoldCount] = 5;
  fixLaughter(entries);
  expect(arcs.map((arc) => hasFlag(arc, ArcFlag.Fixed))).toEqual([true, false, false, false]);
});
