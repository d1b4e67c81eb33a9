import fc from "fast-check";
import { expect, test } from "vitest";
import { excerptOf } from "../../playground/excerpt.js";
import { marksOf } from "../../playground/marks.js";
import { blocksOf, PART_LENGTH, partsOf } from "../../playground/parts.js";
import { dictionaryNormalizer } from "../support/dictionary-normalizer.js";

const cut = (text: string) => blocksOf(text).flatMap(partsOf);

test("parts are short, make up the text, and cut no character in two", () => {
  const run = fc.tuple(fc.constantFrom("a", "😀", "word ", "Stop. ", "line\r\n"), fc.nat(9000));
  const texts = fc
    .array(run, { maxLength: 5 })
    .map((runs) => runs.map(([text, n]) => text.repeat(n)).join(""));
  const holds = (text: string) => {
    const parts = cut(text);
    expect(parts.map((part) => part.text).join("") === text).toBe(true);
    for (const part of parts) {
      expect(part.text.length).toBeLessThanOrEqual(PART_LENGTH);
      expect([part.text.isWellFormed(), text.startsWith(part.text, part.start)]).toEqual([true, true]);
    }
  };
  fc.assert(fc.property(texts, holds), { seed: 1 });
});

test.each(["One. Two three\n", "One two three. ", "seventy "])("a part ends where %j does", (unit) => {
  const [first] = cut(`..${unit.repeat(2000)}`);
  expect(first.text.endsWith(unit)).toBe(true);
});

test("blocks that are decoded apart give the whole text's result", async () => {
  const normalizer = await dictionaryNormalizer();
  const piece = fc.constantFrom("u ", "thx\n", "```\n", "``` u", "a-\nu ", "b-\r\n", "\r", "ok ".repeat(700));
  const holds = (pieces: string[]) => {
    const text = pieces.join("");
    const apart = blocksOf(text).map((block) => normalizer.normalize(block.text));
    expect(apart.join("") === normalizer.normalize(text)).toBe(true);
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 50, size: "max" }), holds), { seed: 1, numRuns: 60 });
});

test("an edit across two parts is shown in the first", () => {
  const input = "see to morrow u";
  const edits = [
    { start: 4, end: 13 },
    { start: 14, end: 15 },
  ];
  const excerpt = (...span) => excerptOf(input, { edits, suggestions: [{ start: 7, end: 13 }] }, span);
  expect(excerpt(0, 7)).toEqual({
    input: "see to morrow",
    edits: [edits[0]],
    suggestions: [{ start: 7, end: 13 }],
  });
  expect(excerpt(7, 15)).toEqual({ input: " u", edits: [{ start: 1, end: 2 }], suggestions: [] });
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
    expect(marksOf({ input: "", edits, suggestions })).toMatchObject([
      { ...merge, edit: edits[0], readings: [{ replacement: "tomorrow" }, { original: "to" }] },
    ]);
  }
});
