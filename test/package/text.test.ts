import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadNormalizer } from "../../src/index.js";
import { DECODERS } from "../support/backends.js";

const SHORTHAND =
  "u U r c 2 pls PLS Thx tmrw idk dont im gr8 sooooo alot to morrow goin' the want see é café".split(" ");
const AWKWARD = [
  ..." \t\n\r.,?!'’\"`@#&/-:(\0\u00a0\u0301\u0323\u200d\ufe0f\u20e3\u0600\u0e33\u1100\u1161\u212b\u037eİß😀🏽🇳",
  "\ud800",
  "\udc00",
];

const piece = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...SHORTHAND) },
  { weight: 4, arbitrary: fc.constant(" ") },
  { weight: 3, arbitrary: fc.constantFrom(...AWKWARD) },
  { weight: 1, arbitrary: fc.string({ unit: "binary", maxLength: 2 }) },
);
const texts = fc.sample(fc.string({ unit: piece, maxLength: 30, size: "max" }), { seed: 1, numRuns: 2000 });

const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });
const reference = await loadNormalizer({ backend: "reference" });
const expected = texts.map((text) => reference.analyze(text));

test("edits are in order, cut no grapheme, and are the only changes", () => {
  expect(expected.filter(({ edits }) => edits.length > 0).length).toBeGreaterThan(texts.length / 4);
  texts.forEach((input, at) => {
    const boundaries = [...Array.from(graphemes.segment(input), ({ index }) => index), input.length];
    let output = input;
    let limit = input.length;
    for (const { start, end, original, replacement, confidence } of expected[at].edits.toReversed()) {
      expect(start < end && end <= limit && confidence >= 0 && confidence <= 1, JSON.stringify(input)).toBe(
        true,
      );
      expect(boundaries, JSON.stringify(input)).toEqual(expect.arrayContaining([start, end]));
      expect(original).toBe(input.slice(start, end));
      output = output.slice(0, start) + replacement + output.slice(end);
      limit = start;
    }
    expect(expected[at].text).toBe(output);
  });
});

describe.each(DECODERS)("%s", async (backend) => {
  const normalizer = await loadNormalizer({ backend, threads: 3 });

  test("results do not depend on batches, threads or what came before", async () => {
    expect((await normalizer.analyzeBatch(texts.toReversed())).toReversed()).toEqual(expected);
    const batches = Array.from({ length: 100 }, (_, at) =>
      normalizer.analyzeBatch(texts.slice(20 * at, 20 * at + 20)),
    );
    expect((await Promise.all(batches)).flat()).toEqual(expected);
    expect(texts.map((text) => normalizer.analyze(text))).toEqual(expected);
  });

  test("results do not depend on the normal form", async () => {
    const outputs = await normalizer.normalizeBatch(texts.map((text) => text.normalize("NFD")));
    expect(outputs.map((text) => text.normalize())).toEqual(expected.map(({ text }) => text.normalize()));
  });

  // Quadratic time would take hours on any of these. The reference gets a fiftieth of the longest two.
  const scale = backend === "native" ? 10 : backend === "reference" ? 0.2 : 1;
  test.each([
    ["a line of megabytes", "We saw the train, and U did not. ".repeat(30_000 * scale)],
    ["a line of ambiguous words", "ur 2 wit r ".repeat(2500 * scale)],
    ["a token of a megabyte", "ab".repeat(500_000)],
    ["a million @", "@".repeat(1e6)],
    ["a million a.", "a.".repeat(1e6)],
    ["a million quotes and backticks", "'` ".repeat(300_000)],
    ["a million combining marks", "\u0301\u0323".repeat(500_000)],
  ])("time is linear on %s", (_name, text) => {
    expect(normalizer.normalize(`${text}\nthx`).slice(-7)).toBe("\nthanks");
  });

  test("a text past the limit is refused", () => {
    expect(() => normalizer.normalize("a".repeat(16_000_001))).toThrow(
      expect.objectContaining({ code: "LIMIT" }),
    );
  });
});
