import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { bootstrap } from "../../src/evaluate/bootstrap.js";
import { predictTokens } from "../../src/evaluate/predict-tokens.js";
import { countSentence, score } from "../../src/evaluate/score.js";
import { evaluate } from "../../src/node/evaluate-files.js";
import { readGold } from "../../src/node/read-gold.js";
import { dictionaryNormalizer } from "../support/dictionary-normalizer.js";
import { scratch } from "../support/scratch.js";

const file = scratch();

describe("gold files", () => {
  const sentences = [
    { input: ["u", "2"], output: ["you", "2"] },
    { input: ["to", "day"], output: ["today", ""] },
  ];

  test.each([
    "u\tyou\n2\t<num>\n\nto\ttoday\nday\t\n",
    "u\tyou\n2\t2\n\nto\ttoday\nday\n",
    "\uFEFF2\r\nu\tOOV\tyou\r\n2\tNO\t2\r\n2\r\nto\tIV\ttoday\r\nday\tIV\t\r\n",
    '"u"\t"you"\n"2"\t"2"\n""\t""\n"to"\t"today"\n"day"\t""\n',
    JSON.stringify(sentences, null, 1),
  ])("reads %j", async (text) => {
    expect(await readGold(file("gold", text))).toEqual(sentences);
  });

  test.each([
    ["just some prose\n", /line 1: expected a token and its right form/],
    ["a\nword\nlist\n", /line 1: expected a token and its right form/],
    ['[{"input":["a"],"output":[]}]', /sentence 1/],
    ['[{"input":', /not valid JSON/],
    ["\n", /is empty/],
  ])("refuses %j", async (text, message) => {
    await expect(readGold(file("gold", text))).rejects.toThrow(message);
  });
});

test("edits map back to tokens, and a merge blanks all but its first", () => {
  const edits = [
    { start: 0, end: 1, replacement: "you" },
    { start: 2, end: 3, replacement: "are" },
    { start: 5, end: 11, replacement: "today" },
  ];
  expect(predictTokens(["u,r", "(to", "day)", "ok"], edits)).toEqual(["you,are", "(today)", "", "ok"]);
});

test("a hand-worked evaluation", async () => {
  // Right: u, alot. Wrong form: r. Harm: 2, idk. Missed: tmrw.
  const gold = file("g.norm", "U\tyou\nr\tour\n2\t2\n\nidk\tidk\nalot\ta lot\ntmrw\ttomorrow\nok\tok\n");
  const result = await evaluate(await dictionaryNormalizer(), { gold });
  expect(result).toMatchObject({
    precision: 40,
    recall: 50,
    f1: 400 / 9,
    err: 0,
    tokens: 7,
    ignoreCase: true,
  });
  expect(result.slices).toMatchObject({
    spelling: { needed: 3, changed: 3, correct: 1 },
    acronym: { needed: 0, changed: 1 },
    split: { f1: 100 },
    seen: { needed: 1, correct: 1 },
    unseen: { needed: 3, changed: 4, correct: 1 },
    distant: { needed: 1, changed: 1, correct: 0 },
  });
  expect(result.calibration).toEqual({
    words: { edits: 4, error: 0.25 },
    acronyms: { edits: 1, error: 0.75 },
  });
  expect(result.errors).toContainEqual({ input: "r", gold: "our", predicted: "are", count: 1 });
  expect((await evaluate(await dictionaryNormalizer(), { gold, ignoreCase: false })).err).toBe(-25);
});

test("the bootstrap interval is the binomial one", () => {
  const gold = { input: ["u"], output: ["you"] };
  const counts = Array.from({ length: 400 }, (_, index) =>
    countSentence(gold, [index % 2 ? "u" : "you"], false),
  );
  const [low, high] = bootstrap(counts).recall;
  // 50 ± 1.96 × 100 × sqrt(0.25 / 400)
  expect(Math.abs(low - 45.1) + Math.abs(high - 54.9)).toBeLessThan(1);
});

const data = `${process.env.LONGHAND_DATA ?? "../shared/data"}/gold`;

test.skipIf(!existsSync(data)).each([
  ["lexnorm2015/*.json", "f1", 79.7],
  ["multilexnorm/en/*.norm", "err", 61.9],
  ["maintnorm/*.norm", "err", 79.5],
] as const)(
  "most frequent replacement scores as known on %s (needs the data folder)",
  async (name, metric, known) => {
    const [train, dev] = await Promise.all(
      ["train", "dev"].map((split) => readGold(`${data}/${name.replace("*", split)}`)),
    );
    const counts = new Map<string, Map<string, number>>();
    for (const { input, output } of train) {
      input.forEach((token, index) => {
        const forms = counts.get(token.toLowerCase()) ?? new Map<string, number>();
        const form = output[index].toLowerCase();
        counts.set(token.toLowerCase(), forms.set(form, (forms.get(form) ?? 0) + 1));
      });
    }
    const commonest = (token: string) =>
      [...(counts.get(token.toLowerCase()) ?? [[token, 1] as const])].sort((a, b) => b[1] - a[1])[0][0];
    const predictions = dev.map(({ input }) => input.map(commonest));
    expect(score(dev, predictions, { ignoreCase: true })[metric]).toBeCloseTo(known, 1);
  },
);
