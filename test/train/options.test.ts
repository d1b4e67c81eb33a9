import { expect, test } from "vitest";
import { embed, train } from "../../src/index.js";
import { trainSettings } from "../../src/node/train/options.js";
import { ENGLISH } from "../../src/text/language.js";

// No such files exist: a wrong option must be refused before any file is looked at.
const valid = { corpus: "absent/notes.txt", out: "absent/model.lh" };
const usage = (words: string) => ({
  name: "LonghandError",
  code: "USAGE",
  message: expect.stringContaining(words),
});

test.each<[string, unknown]>([
  ["out", undefined],
  ["out", ""],
  ["corpus", 3],
  ["gold", [null]],
  ["base", ["a", "b"]],
  ["dim", 0],
  ["dim", 1e6],
  ["dim", "100"],
  ["window", 1.5],
  ["epochs", Number.NaN],
  ["minCount", -1],
  ["memory", Infinity],
  ["seed", 2 ** 32],
  ["threads", null],
  ["order", 6],
  ["method", "constructor"],
  ["loss", "HS"],
  ["backend", "gpu"],
  ["smoothing", ""],
  ["segmentation", 1],
  ["onProgress", true],
  ["similarity", "lcsr"],
  ["signal", { aborted: false }],
  ["epoch", 3],
  ["language", "german"],
  ["language", null],
])("%s: %j is refused by name", async (name, value) => {
  await expect(train({ ...valid, [name]: value })).rejects.toMatchObject(usage(name));
});

test.each<[string, unknown]>([
  ["vowels", ["a"]],
  ["readings", { 2: [] }],
  ["readings", { 2: "two" }],
  ["signs", { "&": 1 }],
  ["signs", null],
  ["sounds", [["ph"]]],
  ["prefixes", "un"],
  ["consonants", "bcd"],
])("language.%s: %j is refused by name", async (name, value) => {
  await expect(train({ ...valid, language: { [name]: value } })).rejects.toMatchObject(usage(name));
});

test.each<[object, string]>([
  [{ corpus: [] }, "nothing to learn from"],
  [{ method: "paper", gold: "a" }, "no base and no gold"],
  [{ method: "channel" }, "needs pairs"],
  [{ base: "builtin", phrases: "a" }, "a base brings its own"],
  [{ corpus: [], gold: "a", vectors: "b" }, "only with a corpus"],
  [{ lm: "a", order: 0 }, "order 0"],
])("%j does not go together", async (options, words) => {
  await expect(train({ ...valid, ...options })).rejects.toMatchObject(usage(words));
});

test.each([undefined, null, "notes.txt"])("options of %j are refused", async (options) => {
  await expect(train(options as never)).rejects.toMatchObject(usage("options"));
});

test("embed takes none of the options that only a model needs", async () => {
  await expect(embed({ ...valid, gold: "a" } as never)).rejects.toMatchObject(usage("gold"));
  await expect(embed({ ...valid, corpus: [] })).rejects.toMatchObject(usage("no corpus"));
});

test("an undefined option is a missing one, and a language replaces English field by field", () => {
  const signs = Object.assign(Object.create(null), { "&": "und" });
  const settings = trainSettings({
    ...valid,
    order: undefined,
    language: { vowels: "aä", signs, sounds: undefined },
  });
  const givenRules = { vowels: "aä", signs };
  expect(settings).toEqual({ ...trainSettings(valid), givenRules, language: { ...ENGLISH, ...givenRules } });
});
