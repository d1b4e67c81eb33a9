import { existsSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";

import { Fact, Listing } from "../../src/model/facts.js";
import { loadModel } from "../../src/node/load-model.js";
import { readGlossary } from "../../src/node/train/read-glossary.js";
import { CHECKOUT } from "../support/processes.js";

const pathOf = (code) => `${CHECKOUT}languages/${code}/glossary.tsv`;
const CODES = readdirSync(`${CHECKOUT}languages`).filter((code) => existsSync(pathOf(code)));

const wordsWritten = (rows) =>
  rows.flatMap(([form, { senses }]) =>
    senses.filter(({ text }) => text !== form).flatMap(({ text }) => text.split(" ")),
  );

describe.each(CODES)("the glossary of %s", async (code) => {
  const rows = await readGlossary(pathOf(code));

  test("is sorted, and has each form once", () => {
    expect(rows.length).toBeGreaterThanOrEqual(10_000);
    expect(rows.filter(([form], at) => at > 0 && rows[at - 1][0] >= form)).toEqual([]);
  });

  test("has no reading with a word that another row all but always changes", () => {
    const changed = new Set(
      rows
        .filter(([form, { senses }]) => !senses.some(({ text, share }) => text === form && share >= 0.095))
        .map(([form]) => form),
    );
    expect([...new Set(wordsWritten(rows))].filter((word) => changed.has(word))).toEqual([]);
  });
});

test("each word of an English reading is in the model's word list, or has a row that says it is right", async () => {
  const rows = await readGlossary(pathOf("en"));
  const entries = [...(await loadModel("builtin")).tables.lexicon.entries()];
  const known = new Set([
    ...entries.filter(([, { facts }]) => facts[Fact.Listing] !== Listing.None).map(([word]) => word),
    ...rows.filter(([form, { senses }]) => senses.some(({ text }) => text === form)).map(([form]) => form),
  ]);
  const parts = wordsWritten(rows).flatMap((word) => word.split(/[-/]/));
  const isKnown = (word) => [word, word.replace(/^'|'s?$/, "")].some((each) => known.has(each));
  expect([...new Set(parts)].filter((word) => !isKnown(word) && !/^\d+$/.test(word))).toEqual([]);
});
