import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { loadNormalizer } from "../../src/index.js";

// Inputs written after faults that users report against other correctors. No model learns from them.
const CASES = readFileSync(new URL("sentences/reported.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const normalizer = await loadNormalizer();
afterAll(() => normalizer.close());

const check = ({ input, expected }) => expect(normalizer.normalize(input)).toBe(expected);

test.each(CASES.filter(({ fails }) => !fails))("$kind: $input", check);

// The model gets these wrong. When one is mended, take out its "fails".
test.fails.each(CASES.filter(({ fails }) => fails))("not yet, $kind: $input", check);
