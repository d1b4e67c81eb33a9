import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { evaluate, loadNormalizer, type TrainOptions, train } from "../../src/index.js";
import { scratch } from "../support/scratch.js";
import { goldOf, linesOf, NAMES, PLANTED, plantedSentences, plantedTraining } from "./planted.js";

const file = scratch();
const raw = plantedTraining(file, 8000);
const { words } = raw;
const gold = file("train.norm", goldOf(plantedSentences(2, 500)));
const heldOut = file("test.norm", goldOf(plantedSentences(3, 500)));

async function trained(name: string, options: Omit<TrainOptions, "out">): Promise<string> {
  await train({ threads: 1, ...options, out: file(name) });
  return file(name);
}

async function normalize(model: string, texts: readonly string[]): Promise<string[]> {
  return (await loadNormalizer({ model })).normalizeBatch(texts);
}

// The bars leave room for the scorer's constants to be tuned.
async function expectRecovery(model: string, leastRecall: number): Promise<void> {
  const { precision, recall } = await evaluate(await loadNormalizer({ model }), { gold: heldOut });
  expect(precision).toBeGreaterThanOrEqual(95);
  expect(recall).toBeGreaterThanOrEqual(leastRecall);
  const standard = [...linesOf(plantedSentences(4, 200), 1), ...NAMES];
  expect(await normalize(model, standard)).toEqual(standard);
}

const unlabelled = file("raw.lh");
const summary = await train({ ...raw, out: unlabelled });

test("recovers planted variants from raw text alone, and says what it learnt", async () => {
  await expectRecovery(unlabelled, 60);
  expect(summary).toMatchObject({
    method: "auto",
    words: readFileSync(raw.corpus, "utf8").split(/\s/).length,
  });
  const right = summary.top.filter(({ original, replacement }) => PLANTED.get(replacement) === original);
  expect(right.length).toBeGreaterThan(PLANTED.size / 2);
});

test("from raw text with gold", async () => expectRecovery(await trained("both.lh", { ...raw, gold }), 90));

test("from gold alone", async () => expectRecovery(await trained("gold.lh", { gold, words }), 90));

test("from a base with gold, without embedding again", async () => {
  const stages = new Set<string>();
  const model = await trained("refitted.lh", {
    base: unlabelled,
    gold,
    onProgress: ({ stage }) => stages.add(stage),
  });
  await expectRecovery(model, 90);
  expect([...stages].join()).not.toMatch(/embed/);
});

test("from a base with raw text", async () => {
  await expectRecovery(await trained("adapted.lh", { base: unlabelled, corpus: raw.corpus }), 60);
});

test("the same seed on one thread gives the same file, spilling or not, and another seed another", async () => {
  const bytesOf = async (options: Partial<TrainOptions>): Promise<Buffer> =>
    readFileSync(await trained("seeded.lh", { ...raw, ...options }));
  expect((await bytesOf({ memory: 1 })).equals(readFileSync(unlabelled))).toBe(true);
  expect((await bytesOf({ seed: 2 })).equals(readFileSync(unlabelled))).toBe(false);
});

test("the reference backend trains too", async () => {
  await expectRecovery(await trained("reference.lh", { ...raw, backend: "reference" }), 60);
});

test("the names of an object's properties are words like any other", async () => {
  const names = ["constructor", "__proto__", "prototype", "toString", "valueOf", "hasOwnProperty"];
  const corpus = [raw.corpus, file("names.txt", `call the ${names.join(" about the ")}\n`.repeat(40))];
  const first = await trained("names.lh", {
    ...raw,
    corpus,
    words: [words, file("names-list.txt", "__proto__\nprototype\n")],
    gold: [gold, file("names.norm", "the\tthe\nctor\tconstructor\n__proto__\t__proto__\n\n".repeat(12))],
    pairs: file("pairs.tsv", "valueof\t__proto__\n"),
    overrides: file("overrides.tsv", "__proto__\tprototype\nmaker\tconstructor\n"),
    keep: file("keep.txt", "constructor\n"),
  });
  expect(
    await normalize(first, ["call the ctor about the", "valueof", "maker", "constructor toString"]),
  ).toEqual(["call the constructor about the", "__proto__", "constructor", "constructor toString"]);
  const adapted = await trained("names-adapted.lh", { base: first, corpus });
  expect(await normalize(adapted, ["maker", "constructor"])).toEqual(["constructor", "constructor"]);
});
