import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { evaluate, explain, loadNormalizer, normalizeFiles } from "../../src/index.js";
import { dictionaryNormalizer } from "../support/dictionary-normalizer.js";
import { longhand } from "../support/processes.js";
import { scratch } from "../support/scratch.js";

const file = scratch();
const LENGTHS = {
  codepoint: (text: string) => [...text].length,
  utf8: (text: string) => Buffer.byteLength(text),
};
const spansOf = ({ edits, suggestions = [] }) =>
  [...edits, ...suggestions].map(({ start, end }) => [start, end]);

test.each(["codepoint", "utf8"] as const)(
  "%s offsets are the lengths of the input's starts",
  async (offsets) => {
    const normalizer = await dictionaryNormalizer();
    const piece = fc.constantFrom(
      "u",
      "thx",
      "cafè",
      "cafe\u0300",
      "😀",
      "語",
      "\ud83d",
      "<b>",
      "&amp;",
      "\r\n",
      "é".repeat(9000),
    );
    const format = fc.constantFrom("text", "html", "markdown");
    const property = fc.asyncProperty(fc.array(piece), format, async (pieces, format) => {
      const text = pieces.join(" ");
      const options = { format, suggestions: 2 };
      const expected = spansOf(normalizer.analyze(text, options)).map((span) =>
        span.map((at) => LENGTHS[offsets](text.slice(0, at))),
      );
      expect(spansOf(normalizer.analyze(text, { ...options, offsets }))).toEqual(expected);
      expect((await normalizer.analyzeBatch(["", text], { ...options, offsets })).map(spansOf)).toEqual([
        [],
        expected,
      ]);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  },
);

test("the loader's unit holds for explanations and overlapping suggestions, and changes no score", async () => {
  const normalizer = await loadNormalizer({ offsets: "utf8" });
  const text = "😀 see u to morrow";
  const { suggestions } = normalizer.analyze(text, { suggestions: 3 });
  const bytes = Buffer.from(text);
  for (const { start, end, original } of [...suggestions, ...(await explain(normalizer, text)).edits])
    expect(bytes.toString("utf8", start, end)).toBe(original);
  expect(suggestions.map(({ original }) => original)).toContain("to morrow");
  const gold = file("gold.csv", "input,expected\n😀😀 see you tmrw ok,😀😀 see you tomorrow ok\n");
  expect((await evaluate(normalizer, { gold })).f1).toBe(100);
  expect(() => normalizer.analyze(text, { offsets: "bytes" as never })).toThrow(
    /utf16, codepoint, utf8 for offsets/,
  );
});

test("a file's unit shows in its JSON, and not in its text", async () => {
  const normalizer = await dictionaryNormalizer({ offsets: "utf8" });
  const [input, out] = [file("in.txt", "a hyphen-\nu é thx\n"), file("out.txt")];
  await normalizeFiles(normalizer, { input, out });
  expect(readFileSync(out, "utf8")).toBe("a hyphen-\nu é thanks\n");
  const { stdout } = longhand(["--json", "--offsets", "codepoint"], { input: "😀 see you tmrw\n" });
  expect(spansOf(JSON.parse(stdout))).toEqual([[10, 14]]);
});
