import { expect, test } from "vitest";
import {
  addArc,
  entryOf,
  newEntries,
  orderArcs,
  priorOf,
  setRarity,
  usualArc,
} from "../../../src/train/draft.js";
import { favourKin } from "../../../src/train/readings/kin.js";
import type { Study } from "../../../src/train/readings/study.js";

/** The phrases of "brt" and their odds, when its vector has this cosine with that of "wt". */
function phrasesAt(cosine: number, rarity: number) {
  const entries = newEntries();
  const usual = [
    addArc(entries, "brt", "be right there", "acronym", 4),
    addArc(entries, "wt", "wrong tyre", "acronym", 4),
  ];
  addArc(entries, "brt", "back right tyre", "acronym", 1);
  for (const [at, form] of ["brt", "wt"].entries()) orderArcs(entryOf(entries, form), usual[at]);
  setRarity(entryOf(entries, "tyre"), rarity);
  const vectors = { dim: 2, data: Float32Array.of(1, 0, cosine, Math.sqrt(1 - cosine ** 2)) };
  const ids = new Map(["brt", "wt"].map((form, id) => [form, id]));
  favourKin({ corpus: { ids }, vectors } as Study, entries);
  return entryOf(entries, "brt").arcs.map((arc) => [arc.target, priorOf(arc)]);
}

test("a phrase takes the lead, at the leader's odds, if it shares a rare word with a near acronym's", () => {
  const [first, second] = phrasesAt(0.95, 12);
  expect(first).toEqual(["back right tyre", 4]);
  expect(second[1]).toBeLessThan(4);
});

test.each([
  ["the other acronym is far", 0.1, 12],
  ["the shared word is common", 0.95, 4],
])("nothing moves if %s", (_, cosine, rarity) => {
  expect(phrasesAt(cosine, rarity)).toEqual([
    ["be right there", 4],
    ["back right tyre", 1],
  ]);
});

test("a tie between phrases is settled by a near acronym, which a tied one cannot move", () => {
  const entries = newEntries();
  addArc(entries, "brt", "be right there", "acronym", 3);
  const tyre = addArc(entries, "brt", "back right tyre", "acronym", 2.75);
  const usual = addArc(entries, "wt", "wrong tyre", "acronym", 4);
  addArc(entries, "wt", "went there", "acronym", 3);
  orderArcs(entryOf(entries, "brt"), undefined);
  orderArcs(entryOf(entries, "wt"), usual);
  for (const word of ["tyre", "there"]) setRarity(entryOf(entries, word), 12);
  const ids = new Map(["brt", "wt"].map((form, id) => [form, id]));
  favourKin({ corpus: { ids }, vectors: { dim: 1, data: Float32Array.of(1, 1) } } as Study, entries);
  expect(["brt", "wt"].map((form) => usualArc(entryOf(entries, form)))).toEqual([tyre, usual]);
  expect(entryOf(entries, "wt").arcs.map(priorOf)).toEqual([4, 3]);
});
