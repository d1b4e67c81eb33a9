import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { alignPair } from "../../src/evaluate/align-pair.js";
import { evaluate } from "../../src/node/evaluate-files.js";
import { readGold } from "../../src/node/read-gold.js";
import { review } from "../../src/node/review/review.js";
import { layOut } from "../../src/text/gold-sentence.js";
import { alignGold } from "../../src/train/labels.js";
import { dictionaryNormalizer } from "../support/dictionary-normalizer.js";
import { scratch } from "../support/scratch.js";

const file = scratch();
const jsonLines = (records: object[]) => records.map((record) => JSON.stringify(record)).join("\n");
const readJsonLines = (path: string) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const changesOf = ({ input, output }) =>
  input.flatMap((token, at) => (token === output[at] ? [] : `${token}>${output[at]}`)).join(" | ");

describe("pairs of sentences", () => {
  test.each([
    [
      "c u tmrw, idk when",
      "see you tomorrow, i don't know when",
      "c>see | u>you | tmrw>tomorrow | idk>i don't know",
    ],
    ["idk i forgot", "i do not know, i forgot.", "idk>i do not know"],
    ["omw btw", "on my way by the way", "omw>on my way | btw>by the way"],
    ["thx alot, to morrow", "thanks a lot, tomorrow", "thx>thanks | alot>a lot | to>tomorrow | morrow>"],
    ["im gonna go", "i am going to go", "im>i am | gonna>going to"],
    ["he goin home w/ me", "he is going home with me", "goin>going | w/>with"],
    ["i can go the the shop", "i can not go to the shop", "the>to"],
    ["it is is sooooo gud!!!", "it is so good.", "is>? | sooooo>so | gud>good"],
    ["(pls) see http://a.b/c 2day", "(please) see http://a.b/c today", "pls>please | 2day>today"],
    ["don’t", "don't", ""],
    ["Dept. head is in.", "Department head is in", "Dept>Department | .>?"],
  ])("aligns %j", (input, expected, changes) => {
    expect(changesOf(alignPair(input, expected))).toBe(changes);
  });

  test("any two texts align, and the first is kept whole", () => {
    const text = fc.array(fc.constantFrom("u", "you", "a", "lot", " ", " ", ",", "?", "\n", "😀", "2"), {
      maxLength: 40,
    });
    fc.assert(
      fc.property(text, text, (first, second) => {
        const { input, output, gaps } = alignPair(first.join(""), second.join(""));
        expect([layOut(input, gaps).text, output.length]).toEqual([first.join(""), input.length]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test.each([
    ["a.csv", 'id,input,expected\n1,"thx, u","thanks, you"\n2,ok then,ok then\n'],
    ["b.csv", "\uFEFFMy gold;\r\nExpected;INPUT\r\nthanks, you;thx, u\r\n;\r\nok then;ok then\r\n"],
    ["c.tsv", "input\texpected\nthx, u\tthanks, you\nok then\tok then\n"],
    ["d.tsv", "thx, u\tthanks, you\nok then\tok then\n"],
    ["e.tsv", "input\toutput\nthx, u\tthanks, you\n\nok then\tok then\n"],
    ["f.jsonl", '{"input":"thx, u","expected":"thanks, you"}\n\n{"input":"ok then","expected":"ok then"}\n'],
    ["g.json", '[{"input":"thx, u","expected":"thanks, you"},{"input":"ok then","expected":"ok then"}]'],
  ])("reads %s", async (name, text) => {
    expect((await readGold(file(name, text))).map(changesOf)).toEqual(["thx>thanks | u>you", ""]);
  });

  test("a list of single words is not taken for a sentence without a word", async () => {
    const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
    await readGold(file("words.tsv", "teh\tthe\nu\tyou\n"));
    expect(warn.mock.calls[0][0]).toMatch(/read as one sentence/);
    warn.mockRestore();
  });
});

describe("answered uses", () => {
  const text = "😀 u r late, (tmrw) ? to morrow";
  const use = (form: string, answer?: string, start = text.indexOf(form)) => ({
    text,
    start,
    end: start + form.length,
    form,
    answer,
  });

  test("only the answered spans are scored and learnt from", async () => {
    const uses = [
      use("tmrw", "tmrw"),
      use("u", "You"),
      use("r", "?"),
      use("late"),
      use("to morrow", "tomorrow"),
      use("tmrw", "tomorrow"),
    ];
    const gold = file("uses.jsonl", jsonLines(uses));
    const [sentence] = await readGold(gold);
    expect(alignGold(sentence)).toEqual({
      text,
      labels: [
        { start: 3, end: 4, source: "u", target: "you" },
        { start: 14, end: 18, source: "tmrw", target: "tomorrow" },
        { start: 22, end: 31, source: "to morrow", target: "tomorrow" },
      ],
    });
    const result = await evaluate(await dictionaryNormalizer(), { gold });
    expect(result).toMatchObject({ tokens: 4, needed: 3, precision: 100, harmed: 0, ignoreCase: true });
    expect(result.errors.map(({ input }) => input)).not.toContain("r");
  });

  test("a question mark in a file of tokens is unknown too", async () => {
    const gold = file("some.norm", "u\tyou\nr\t?\n?\t?\n");
    expect(alignGold((await readGold(gold))[0]).labels).toMatchObject([{ source: "u" }]);
    const result = await evaluate(await dictionaryNormalizer(), { gold });
    expect(result).toMatchObject({ tokens: 2, changed: 1, calibration: { words: { edits: 1 } } });
  });

  test.each([
    [[use("u")], /no use has an "answer"/],
    [[use("u", "you"), use("r", "are", 4)], /line 2: "form" is not what "text" holds/],
    [[{ input: "u" }], /line 1: expected the strings "input" and "expected"/],
  ])("refuses %j", async (records, message) => {
    await expect(readGold(file("bad.jsonl", jsonLines(records)))).rejects.toThrow(message);
  });

  test("a review's sample points to its lines, is seeded and varied, and can be answered", async () => {
    const lines = Array.from({ length: 60 }, (_, n) =>
      n % 3 ? `c u at gate ${n}` : n % 2 ? "" : `thx for the zq${"xvk"[n % 3]}${"bdfgh"[n % 5]}jq ${n}`,
    );
    const corpus = file("corpus.txt", lines.join("\n"));
    const draw = async (seed: number) => {
      await review({ corpus, out: file("drawn.jsonl"), uses: 12, seed });
      return readJsonLines(file("drawn.jsonl"));
    };
    const uses = await draw(1);
    expect(uses).toHaveLength(12);
    for (const { file, line, text, start, end, form } of uses) {
      expect([file, lines[line - 1], text.slice(start, end)]).toEqual([corpus, text, form]);
      expect(uses.filter((other) => other.form === form).length).toBeLessThanOrEqual(3);
    }
    expect(uses.some(({ doubt, readings }) => doubt === "unknown" && readings.length === 0)).toBe(true);
    expect(await draw(1)).toEqual(uses);
    expect(await draw(2)).not.toEqual(uses);
    const gold = file("answered.jsonl", jsonLines(uses.map((each) => ({ ...each, answer: each.form }))));
    expect((await readGold(gold)).flatMap((each) => alignGold(each).labels)).toHaveLength(12);
  });
});

test("a review's rows come as JSON Lines", async () => {
  await review({ corpus: file("notes.txt", "call me tmrw\nsee you tmrw"), out: file("rows.jsonl") });
  expect(readJsonLines(file("rows.jsonl"))[0]).toMatchObject({
    form: "tmrw",
    count: 2,
    readings: expect.arrayContaining([expect.objectContaining({ replacement: "tomorrow", count: 2 })]),
    examples: ["call me tmrw", "see you tmrw"],
  });
});
