import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { type CallOptions, loadNormalizer } from "../../src/index.js";
import { encodeSections } from "../../src/model/model-file.js";
import { Random } from "../../src/random.js";
import { type Draft, draftOf, RARITY, sectionsOf } from "../decode/drafts.js";
import { many, randomDraft, randomTexts, randomWord } from "../decode/random-drafts.js";
import { DECODERS } from "../support/backends.js";
import { randomText } from "../support/random-text.js";
import { scratch } from "../support/scratch.js";

const file = scratch();
const saved = (name: string, draft: Draft): string =>
  file(name, Buffer.concat(encodeSections(sectionsOf(draft))));
const { exp } = Math;

const model = saved(
  "small.lh",
  draftOf([
    ["dr", "drive", 0.5],
    ["dr", "doctor", 2],
    ["dr", "dear", -1],
    ["wit", "with", -1],
    ["u", "you", 3],
    ["cant", "can't", -1],
    ["cafè", "café", -1],
    ["wtf", "what the fuck", 3, "acronym"],
    ["wtf", "with", -1],
    // One word in place of two saves its rarity.
    ["to morrow", "tomorrow", 1 - RARITY, "merge"],
    ["to", "too", -2],
    ["morrow", "marrow", -2],
    ["a", "at", -9],
  ]),
);

describe.each(DECODERS)("on the %s backend", async (backend) => {
  const normalizer = await loadNormalizer({ model, backend });
  /** Each suggestion as its original and then its replacements. */
  const suggested = (text: string, options: CallOptions = {}): string[] =>
    normalizer
      .analyze(text, { suggestions: 3, ...options })
      .suggestions.map(({ start, end, original, readings }) => {
        expect(text.slice(start, end)).toBe(original);
        return `${original}: ${readings.map(({ replacement }) => replacement).join(", ")}`;
      });

  test("readings are ranked, with their shares of the odds, for words changed and left alone", () => {
    const total = 1 + exp(2) + exp(0.5) + exp(-1);
    const reading = (replacement: string, share: number) => ({
      replacement,
      kind: "spelling",
      confidence: expect.closeTo(share, 2),
    });
    expect(normalizer.analyze("a dr wit", { suggestions: 2 })).toEqual({
      text: "a doctor wit",
      edits: normalizer.analyze("a dr wit").edits,
      suggestions: [
        {
          start: 2,
          end: 4,
          original: "dr",
          readings: [reading("doctor", exp(2) / total), reading("drive", exp(0.5) / total)],
        },
        { start: 5, end: 8, original: "wit", readings: [reading("with", 1 / (1 + exp(1)))] },
      ],
    });
  });

  test("a phrase is listed beside its words", () => {
    expect(suggested("to morrow")).toEqual(["to: too", "to morrow: tomorrow", "morrow: marrow"]);
  });

  test("readings take the text's case and apostrophes", () => {
    expect(suggested("Wit it’s cant")).toEqual(["Wit: With", "cant: can’t"]);
    expect(suggested("ASK THE DR NOW")).toEqual(["DR: DOCTOR, DRIVE, DEAR"]);
    // A word left alone tells the case of its neighbour, though it has readings itself.
    expect(suggested("WIT U")).toEqual(["WIT: WITH", "U: YOU"]);
  });

  test("offsets are the input's, where it is not in normal form", () => {
    expect(suggested("cafe\u0300 to morrow u")).toHaveLength(5);
  });

  test("keep, overrides, skip and swearing hold, and the cut-off does not", () => {
    expect(suggested("dr wit u", { keep: ["dr", /^w/] })).toEqual(["u: you"]);
    expect(suggested("to morrow", { keep: ["morrow"] })).toEqual(["to: too"]);
    expect(suggested("to morrow cx", { overrides: { to: "two", cx: "customer" } })).toEqual([
      "to: two",
      "morrow: marrow",
      "cx: customer",
    ]);
    expect(suggested("wtf", { skip: ["acronym"] })).toEqual(["wtf: with"]);
    expect(suggested("wtf", { swearing: false })).toEqual(["wtf: with"]);
    expect(suggested("u", { minConfidence: 1 })).toEqual(["u: you"]);
  });

  test("only prose has suggestions", () => {
    const html = '<p title="wit">wit <code>u</code> to <b>morrow</b> w<i>it</i> u</p>';
    expect(suggested(html, { format: "html" })).toEqual(["wit: with", "to: too", "morrow: marrow", "u: you"]);
    expect(suggested("`u` [wit](dr)", { format: "markdown" })).toEqual(["wit: with"]);
  });
});

test("the option is off unless it is set, for a call or on loading", async () => {
  const [plain, suggesting] = await Promise.all([
    loadNormalizer({ model }),
    loadNormalizer({ model, suggestions: 1 }),
  ]);
  expect(Object.keys(plain.analyze("wit u"))).toEqual(["text", "edits"]);
  expect(suggesting.analyze("dr wit")).toEqual(plain.analyze("dr wit", { suggestions: 1 }));
  expect(suggesting.analyze("dr", { suggestions: 0 }).suggestions).toEqual([]);
  expect(suggesting.normalize("dr")).toBe("doctor");
  for (const suggestions of [-1, 1.5, "3", true, null])
    expect(() => plain.analyze("u", { suggestions } as never)).toThrow(
      "a whole number from 0 up for suggestions",
    );
});

/** Returns how many readings the backends, single calls and batches agreed on. */
async function expectAgreement(model: string, texts: string[]): Promise<number> {
  const [native, ...others] = await Promise.all(
    DECODERS.map((backend) => loadNormalizer({ model, backend })),
  );
  const options = { suggestions: 20 };
  const results = texts.map((text) => native.analyze(text, options));
  for (const normalizer of [native, ...others])
    expect(await normalizer.analyzeBatch(texts, options)).toEqual(results);
  expect(results.map(({ text, edits }) => ({ text, edits }))).toEqual(await native.analyzeBatch(texts));
  for (const { edits, suggestions } of results) {
    const readings = suggestions.flatMap(({ readings, ...span }) =>
      readings.map((each) => ({ ...span, ...each })),
    );
    expect(readings).toEqual(expect.arrayContaining(edits));
  }
  native.close();
  return results.flatMap(({ suggestions }) => suggestions.flatMap(({ readings }) => readings)).length;
}

test("backends and batches agree on random small models, and every edit is a reading", async () => {
  const random = new Random(5);
  let readings = 0;
  for (let round = 0; round < 20; round++) {
    const words = many(12, () => randomWord(random));
    const texts = randomTexts(random, words, [...many(30, () => random.below(16)), round % 10 ? 0 : 1500]);
    readings += await expectAgreement(saved("random.lh", randomDraft(random, words)), texts);
  }
  expect(readings).toBeGreaterThan(1000);
});

test.each([
  ["the built-in model", "builtin"],
  ["a model of format 1", fileURLToPath(new URL("../fixtures/format-1.lh", import.meta.url))],
])("they agree on %s", async (_, path) => {
  const random = new Random(6);
  const words =
    "c u U to morrow idk IDK i lost my fne Fne thnks alot wit the pakage dr then THE better".split(" ");
  const texts = many(200, () => randomText(random, words, random.below(12), 0.1));
  expect(await expectAgreement(path, texts)).toBeGreaterThan(200);
});
