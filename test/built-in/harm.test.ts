import { readFileSync, statSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { loadNormalizer } from "../../src/index.js";
import { Fact, WordFlag } from "../../src/model/facts.js";
import { loadModel } from "../../src/node/load-model.js";
import { regionalSpellings } from "../../src/node/train/scowl.js";
import { ENGLISH } from "../../src/text/language.js";
import { isOffensive } from "../../src/train/lexicon/policy.js";

const model = await loadModel("builtin");
const normalizer = await loadNormalizer();
afterAll(() => normalizer.close());

test("is at most 45 MB, and holds no vectors", () => {
  expect(statSync(model.path).size).toBeLessThanOrEqual(45_000_000);
  expect(model.vectors()).toBeUndefined();
});

test("can write no banned word, by an arc or by a search", () => {
  const writable = [...model.tables.lexicon.entries()].flatMap(([word, { facts, arcs }]) => [
    ...(facts[Fact.Flags] & WordFlag.Target ? [word] : []),
    ...arcs.flatMap(({ target }) => target.split(" ")),
  ]);
  expect(writable.length).toBeGreaterThan(50_000);
  expect(writable.filter((word) => isOffensive(word, ENGLISH))).toEqual([]);
});

test("leaves regional spellings alone", async () => {
  const lines = Object.values(regionalSpellings())
    .flat()
    .map((word) => `the ${word} is here`);
  const fromSecondWord = (line: string) => line.slice(line.indexOf(" "));
  expect((await normalizer.normalizeBatch(lines)).map(fromSecondWord)).toEqual(lines.map(fromSecondWord));
});

test.each([
  "lol that was good lmao hahaha",
  "rt if you agree",
  "we flew from NYC to the UK on BA 117 at 4am with 2 bags of 23kg",
  "a well-known e-mail client with a built-in spell-checker",
  "Das ist nicht gut, aber wir gehen nach Hause",
  "je ne sais pas ce que tu veux dire",
  "plan b is vitamin c",
  "you can pick any one of them",
])("leaves %j alone", (text) => expect(normalizer.normalize(text)).toBe(text));

test("changes at most 1 word in 1,000 of other packages' manuals", async () => {
  const lines = [
    "commander/Readme.md",
    "cli-progress/README.md",
    "node-gyp/README.md",
    "jsonc-parser/README.md",
  ].flatMap((name) =>
    readFileSync(new URL(`../../node_modules/${name}`, import.meta.url), "utf8").split("\n"),
  );
  const edits = (await normalizer.analyzeBatch(lines)).flatMap((analysis) => analysis.edits);
  expect(edits.length).toBeLessThanOrEqual(lines.join(" ").split(/\s+/).length / 1000);
});
