import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { exportModel } from "../../../src/index.js";
import { encodeSections } from "../../../src/model/model-file.js";
import { draftOf, RARITY, sectionsOf, sigmoid } from "../../decode/drafts.js";
import { scratch } from "../../support/scratch.js";

const file = scratch();
const [lexicon, fst] = [file("lexicon.tsv"), file("lexicon.fst")];
const rowsOf = (path: string): string[][] =>
  readFileSync(path, "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split("\t"));

test("mere neighbours are left out, and a word that may be meant can stay in the transducer", async () => {
  // Out of context, a draft's odds are RARITY lower.
  const draft = draftOf([
    ["tmrw", "tomorrow", RARITY + 6],
    ["wit", "with", RARITY - 1],
    ["the", "thee", RARITY - 6],
  ]);
  await exportModel({
    model: file("model.lh", Buffer.concat(encodeSections(sectionsOf(draft)))),
    lexicon,
    fst,
  });
  const pairs = rowsOf(lexicon).map(([form, target, , , usual]) => [form, target, usual].join(" "));
  expect(pairs.slice(1)).toEqual(["tmrw tomorrow tomorrow", "wit with wit"]);
  const arcs = rowsOf(fst).filter((row) => row.length > 2);
  expect(arcs.map(([, , from, to, cost]) => [from, to, Math.exp(-Number(cost))])).toEqual([
    ["tmrw", "tomorrow", expect.closeTo(sigmoid(6))],
    ["wit", "with", expect.closeTo(sigmoid(-1))],
    ["wit", "wit", expect.closeTo(sigmoid(1))],
  ]);
});

test("the built-in model's replacements spell out shorthand, and leave words and terms", async () => {
  await exportModel({ lexicon });
  const usual = new Map(rowsOf(lexicon).map(([form, , , , replacement]) => [form, replacement]));
  expect([usual.get("tmrw"), usual.get("pls")]).toEqual(["tomorrow", "please"]);
  const words = "the to then your crashed champions cpu api iii".split(" ");
  expect(words.map((word) => usual.get(word) ?? word)).toEqual(words);
});
