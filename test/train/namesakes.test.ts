import { expect, it } from "vitest";
import { Fact, Listing, toCountByte } from "../../src/model/facts.js";
import { Random } from "../../src/random.js";
import { addArc, entryOf, newEntries } from "../../src/train/draft.js";
import { Namesakes } from "../../src/train/examples/namesakes.js";

it("shorthand takes the place of a token of its own shape, and is labelled as right there", () => {
  const entries = newEntries();
  for (const word of ["see", "cell", "of", "row", "before", "you"])
    entryOf(entries, word).facts[Fact.Listing] = Listing.Word;
  for (const [form, reading] of [
    ["b4", "before"],
    ["u", "you"],
  ]) {
    addArc(entries, form, reading, "spelling", 5);
    entryOf(entries, form).facts[Fact.Count] = toCountByte(100);
  }
  const [namesakes, random] = [new Namesakes(entries), new Random(1)];
  const made = Array.from({ length: 100 }, () => namesakes.putInto("see cell c7 of row x", random)).flat();
  const lines = new Set(made.map(({ text }) => text.toLowerCase().replace(/[.!?]$/, "")));
  expect([...lines].sort()).toEqual(["see cell b4 of row u", "see cell b4 of row x", "see cell c7 of row u"]);
  for (const { source, target } of made.flatMap(({ labels }) => labels)) {
    expect(["b4", "u"]).toContain(source);
    expect(target).toBe(source);
  }
  expect(namesakes.putInto("see row", random)).toEqual([]);
});
