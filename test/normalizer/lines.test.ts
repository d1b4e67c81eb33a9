import { Readable } from "node:stream";
import { text as readAll } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { loadNormalizer } from "../../src/node/load-normalizer.js";
import { LONGEST_FENCE } from "../../src/normalizer/run-on.js";
import { Random } from "../../src/random.js";
import { dictionaryNormalizer } from "../support/dictionary-normalizer.js";
import { pick, randomText } from "../support/random-text.js";

const normalizer = await loadNormalizer({ model: "small", overrides: { blk: "black's" }, keep: [/^pls/] });
afterAll(() => normalizer.close());

const streamed = (by, text) => readAll(Readable.from([text]).pipe(by.stream()));

const WORDS = "u r 2 4 im dont its pls thx blk the your going to see colour favourtie it’s I ok".split(" ");
const random = new Random(3);
const linesOf = (oddness) =>
  Array.from({ length: 6 }, () => randomText(random, WORDS, random.below(7), oddness).toWellFormed());

test("a line's result depends on no other line, and on no line end", () => {
  for (let round = 0; round < 400; round++) {
    const lines = linesOf(0.1).filter((line) => !/[\r\n]|```|[-\u00ad‐‑]\s*$/.test(line));
    const end = pick(random, ["\n", "\r\n", "\r"]);
    const alone = lines.map((line) => normalizer.normalize(line) + end);
    expect(normalizer.normalize(lines.map((line) => line + end).join(""))).toBe(alone.join(""));
  }
});

test("a stream gives what a whole text does", async () => {
  for (let round = 0; round < 200; round++) {
    const text = `a\n${linesOf(0.25).join(pick(random, ["\n", "\r\n", "-\n"]))}`;
    expect(await streamed(normalizer, text)).toBe(normalizer.normalize(text));
  }
});

test.each([
  ["u im-\nu r-\r\n> u r -\nu", "you im-\nu r-\r\n> u are -\nyou"],
  ["u\n```\nu `r`\nu``` u\nu", "you\n```\nu `r`\nu``` you\nyou"],
  ["u ```thx r\nu\n```\nu ```r``` u\nu ``` r\nu", "you ```thx r\nu\n```\nyou ```r``` you\nyou ``` are\nyou"],
  [`\`\`\`${"\nu".repeat(LONGEST_FENCE + 1)}`, `\`\`\`${"\nu".repeat(LONGEST_FENCE)}\nyou`],
])("half words and fenced code stay: case %#", async (text, expected) => {
  const dictionary = await dictionaryNormalizer();
  expect([dictionary.normalize(text), await streamed(dictionary, text)]).toEqual([expected, expected]);
});
