import { readFileSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { loadNormalizer, normalizeFiles } from "../../src/index.js";
import { Normalizer } from "../../src/normalizer/normalizer.js";
import { scratch } from "../support/scratch.js";

// Batches and files take the addon's short cut, and `normalize` never does.
const normalizer = await loadNormalizer({ backend: "native", model: "small" });
afterAll(() => normalizer.close());
const pathOf = scratch();

const WORDS = [
  ..."u U pls Pls PLS thx dont don’t idk know i gonna w/friends 6months tmrw the call alot some- thing".split(
    " ",
  ),
  ..."cafe\u0301 café 😀 ❤️ \u2126 한 recieve to morrow 2 b4 &amp; ' \u00ad \ud83d ``` :-)".split(" "),
];
const word = fc.constantFrom(...WORDS);
const line = fc
  .array(fc.tuple(word, fc.constantFrom(" ", " ", " ", ", ", "", "/", "-", "\t")), { maxLength: 7 })
  .map((pairs) => pairs.flat().join(""));

test("a batch gives what each text gives alone", async () => {
  const texts = fc.sample(line, { seed: 1, numRuns: 4000 });
  expect(await normalizer.normalizeBatch(texts)).toEqual(texts.map((text) => normalizer.normalize(text)));
  expect(await normalizer.normalizeBatch(["", "pls call", ""])).toEqual(["", "please call", ""]);
});

test("a file gives what its whole text gives", async () => {
  const [input, out] = ["in.txt", "out.txt"].map((name) => pathOf(name));
  const ended = fc.tuple(line, fc.constantFrom("\n", "\n", "\r\n", "\r", "\n\n"));
  for (const lines of fc.sample(fc.array(ended, { maxLength: 8 }), { seed: 2, numRuns: 200 })) {
    writeFileSync(input, `ok ${lines.flat().join("")}`);
    await normalizeFiles(normalizer, { input, out });
    expect(readFileSync(out, "utf8")).toBe(normalizer.normalize(readFileSync(input, "utf8")));
  }
});

test("every line that the addon decodes is in normal form C", async () => {
  const { decoder, defaults } = Normalizer.partsOf(normalizer);
  const codes = Array.from({ length: 0x20000 - 0x80 }, (_, at) => at + 0x80);
  const lines = codes.map((code) => `a${String.fromCodePoint(code).repeat(2)}`);
  const spliced = await decoder.spliceAsync?.(lines.join("\n"), defaults);
  const left = new Set(spliced?.left.filter(({ rewrites }) => !rewrites).map((each) => each.line));
  const decoded = lines.filter((each) => !left.has(each));
  expect(decoded).toContain("a😀😀");
  expect(decoded.filter((each) => each.normalize() !== each)).toEqual([]);
});
