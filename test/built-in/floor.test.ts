import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { loadNormalizer } from "../../src/index.js";

// Sentences written for this test, in which {wrong>right} marks what should change. No model learns from them.
// Each floor is a little under what the built-in model scores, so that a worse one fails.

const normalizer = await loadNormalizer();
afterAll(() => normalizer.close());

function score(name: string): { needed: number; right: number; wrong: string[] } {
  const lines = readFileSync(new URL(`sentences/${name}.txt`, import.meta.url), "utf8")
    .trim()
    .split("\n");
  const total = { needed: 0, right: 0, wrong: [] as string[] };
  for (const line of lines) {
    const marks = [...line.matchAll(/\{(.*?)>(.*?)}/g)];
    const { edits } = normalizer.analyze(line.replace(/\{(.*?)>.*?}/g, "$1"));
    const wanted = marks.map(([, wrong, right]) => [wrong, right]);
    total.needed += wanted.length;
    for (const { original, replacement } of edits) {
      const at = wanted.findIndex(([wrong, right]) => wrong.replace(original, replacement) === right);
      if (at < 0) total.wrong.push(`${original} -> ${replacement}`);
      else total.right += wanted.splice(at, 1).length;
    }
  }
  return total;
}

test.each([
  { name: "slang", recall: 0.9, precision: 0.97 },
  { name: "typos", recall: 0.9, precision: 0.97 },
  { name: "shortened", recall: 0.85, precision: 0.93 },
  { name: "confusions", recall: 0.6, precision: 0.9 },
])("mends $recall of the $name, at a precision of $precision", ({ name, recall, precision }) => {
  const { needed, right, wrong } = score(name);
  expect(right / needed).toBeGreaterThanOrEqual(recall);
  expect(right / (right + wrong.length), wrong.join(", ")).toBeGreaterThanOrEqual(precision);
});

test("makes at most 2 changes in 80 right sentences that look wrong", () => {
  const { wrong } = score("right");
  expect(wrong.length, wrong.join(", ")).toBeLessThanOrEqual(2);
});
