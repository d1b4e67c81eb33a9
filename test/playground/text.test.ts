import fc from "fast-check";
import { expect, test } from "vitest";
import { marksOf } from "../../playground/marks.js";
import { PART_LENGTH, partsOf } from "../../playground/parts.js";

test("parts are short, make up the text, and cut no character in two", () => {
  const run = fc.tuple(fc.constantFrom("a", "😀", "word ", "Stop. ", "line\r\n"), fc.nat(9000));
  const texts = fc
    .array(run, { maxLength: 5 })
    .map((runs) => runs.map(([text, n]) => text.repeat(n)).join(""));
  const holds = (text: string) => {
    const parts = partsOf(text);
    expect(parts.map((part) => part.text).join("") === text).toBe(true);
    for (const part of parts) {
      expect(part.text.length).toBeLessThanOrEqual(PART_LENGTH);
      expect([part.text.isWellFormed(), text.startsWith(part.text, part.start)]).toEqual([true, true]);
    }
  };
  fc.assert(fc.property(texts, holds), { seed: 1 });
});

test.each(["One. Two three\n", "One two three. ", "seventy "])("a part ends where %j does", (unit) => {
  const [first] = partsOf(`..${unit.repeat(2000)}`);
  expect(first.text.endsWith(unit)).toBe(true);
});

test("a merge is one mark with its words' readings, and an unlikely reading is none", () => {
  const reading = (replacement: string, confidence: number) => ({
    replacement,
    kind: "spelling",
    confidence,
  });
  const merge = { start: 0, end: 9, original: "to morrow" };
  const suggestions = [
    { start: 0, end: 2, original: "to", readings: [reading("too", 0.1)] },
    { ...merge, readings: [reading("tomorrow", 0.8)] },
    { start: 10, end: 12, original: "an", readings: [reading("and", 0.02)] },
  ];
  for (const edits of [[], [{ ...merge, ...reading("tomorrow", 0.8) }]]) {
    expect(marksOf({ text: "", edits, suggestions })).toMatchObject([
      { ...merge, edit: edits[0], readings: [{ replacement: "tomorrow" }, { original: "to" }] },
    ]);
  }
});
