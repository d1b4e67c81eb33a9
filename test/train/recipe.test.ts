import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { encode } from "@msgpack/msgpack";
import { expect, test, vi } from "vitest";
import { loadNormalizer, train } from "../../src/index.js";
import { Fact, fromCountByte } from "../../src/model/facts.js";
import { loadModel } from "../../src/node/load-model.js";
import { checkpoints } from "../../src/node/train/checkpoints.js";
import { codeOf } from "../../src/node/train/code-of.js";
import { trainSettings } from "../../src/node/train/options.js";
import { readRecipe } from "../../src/node/train/recipe.js";
import { STAGE_NAMES } from "../../src/train/stages.js";
import { longhand } from "../support/processes.js";
import { scratch } from "../support/scratch.js";
import { linesOf, plantedSentences, WORDS } from "./planted.js";

vi.stubEnv("LONGHAND_DATA", undefined);
const file = scratch();
file("data/corpus.txt", linesOf(plantedSentences(1, 6000), 0).join("\n"));
file("data/words.txt", WORDS.join("\n"));
const BASICS = { data: "../data", corpus: "corpus.txt", words: "words.txt", dim: 16, epochs: 5, threads: 1 };

const recipeOf = (name: string, options: object = {}): string =>
  file(`${name}/recipe.json`, JSON.stringify({ ...BASICS, out: "model.lh", ...options }));

async function normalize(name: string, text: string): Promise<string> {
  const normalizer = await loadNormalizer({ model: file(`${name}/model.lh`) });
  return normalizer.normalize(text);
}

test("the command needs only the recipe, whose paths start from its own folder", async () => {
  const { status, stderr } = longhand(["train", "--recipe", recipeOf("plain")]);
  expect([status, stderr]).toEqual([0, expect.stringContaining("Wrote the model of")]);
  expect(await normalize("plain", "plese call the custmer")).toBe("please call the customer");
});

test("a run that was interrupted goes on from its last step, to the same model", async () => {
  const [whole, resumed] = [recipeOf("whole"), recipeOf("resumed", { stages: "stages" })];
  await train({ recipe: whole });
  const stop = new AbortController();
  const onProgress = ({ stage }) => stage === "finding variants" && stop.abort();
  await expect(train({ recipe: resumed, signal: stop.signal, onProgress })).rejects.toThrow();
  expect(readdirSync(file("resumed/stages")).join()).toContain("vectors-");

  const stagesOf = async (options: object): Promise<string[]> => {
    const stages: string[] = [];
    await train({ recipe: resumed, ...options, onProgress: ({ stage }) => stages.push(stage) });
    return stages;
  };
  expect(await stagesOf({})).not.toContain("embedding");
  expect(readFileSync(file("resumed/model.lh")).equals(readFileSync(file("whole/model.lh")))).toBe(true);
  expect(await stagesOf({ seed: 2 })).toContain("embedding");
  writeFileSync(file("data/words.txt"), `${WORDS.join("\n")}\nbasket`);
  expect(await stagesOf({})).toContain("embedding");
});

const QUIET = { stage: () => () => {}, warn: () => {} };

/** The stages that a second run makes again. */
async function rerun(first, second) {
  const made = [];
  for (const stage of STAGE_NAMES) {
    await first(stage, () => 0);
    await second(stage, () => made.push(stage));
  }
  return made;
}

test.each([
  ["segmentation", "max", ["confusions", "language-model", "network", "lexicon"]],
  ["memory", 2048, ["variants", "confusions", "language-model", "network", "lexicon", "set-aside"]],
  ["memory", 8192, ["network", "set-aside"]],
  ["gold", file("gold.norm", "u\tyou\n"), []],
  ["threads", 2, []],
])("with %s changed, only the stages that depend on it run again", async (name, value, expected) => {
  const recipe = recipeOf(`${name}-${expected.length}`, { stages: "stages", maxWords: 5000 });
  const [first, second] = [{}, { [name]: value }].map((each) =>
    checkpoints(trainSettings({ recipe, ...each }), QUIET),
  );
  expect(await rerun(first, second)).toEqual(expected);
});

test("a change to a stage's code runs it again, and the stages after it", async () => {
  const settings = trainSettings({ recipe: recipeOf("code", { stages: "stages" }) });
  const withConstant = (value) => {
    const changed = file(`code/${value}.js`, `const SURE = ${value};`);
    return checkpoints(settings, QUIET, (modules) =>
      codeOf(modules).map((path) => (path.endsWith("standard-words.js") ? changed : path)),
    );
  };
  expect(await rerun(withConstant(0.8), withConstant(0.9))).toEqual(["language-model", "network", "lexicon"]);
});

test("a stage's code is what it imports, with the native twins, and never the ranker's fit", () => {
  const code = codeOf(["context/language-model"]).map((path) => path.replaceAll("\\", "/"));
  for (const end of ["dist/lm/smoothing.js", "native/lm/network/trainer.cc"])
    expect(code.some((path) => path.endsWith(end))).toBe(true);
  expect(code.filter((path) => path.includes("train/ranker"))).toEqual([]);
});

test("a pinned stage is taken up whatever has changed, with a warning", async () => {
  await train({ recipe: recipeOf("pinned", { stages: "stages" }) });
  const [, hash] = /language-model-(\w+)/.exec(readdirSync(file("pinned/stages")).join());
  const recipe = recipeOf("pinned", { stages: "stages", seed: 2, pin: { "language-model": hash } });
  const { status, stderr } = longhand(["train", "--recipe", recipe]);
  expect([status, stderr]).toEqual([0, expect.stringContaining(`"language-model" is pinned to ${hash}`)]);
  expect(readdirSync(file("pinned/stages")).filter((name) => name.startsWith("language-model"))).toHaveLength(
    1,
  );
  expect(await normalize("pinned", "plese call the custmer")).toBe("please call the customer");

  const missing = recipeOf("pinned", { stages: "stages", pin: { vectors: "0".repeat(16) } });
  await expect(train({ recipe: missing })).rejects.toThrow(/pins .*vectors-0{16}/);
});

test("lists of misspellings and frequencies reach the lexicon", async () => {
  const forms = Array.from(
    { length: 26 * 3 },
    (_, at) => `tikk${"aeu"[at % 3]}${String.fromCharCode(97 + (at % 26))}`,
  );
  file("data/typos.tsv", forms.map((form) => `${form}\tticket, letter`).join("\r\n"));
  writeFileSync(
    file("data/counts.gz"),
    gzipSync(encode([{ format: "cB" }, ...new Array(300).fill([]), ["garden"]])),
  );
  const typos = [{ file: "typos.tsv", weight: 1 }];
  await train({ recipe: recipeOf("lists", { typos, frequencies: "counts.gz", holdOut: true }) });
  const { lexicon } = (await loadModel(file("lists/model.lh"))).tables;
  expect(forms.filter((form) => lexicon.find(form) === 0)).toEqual([]);
  // The 300th list is of 1 word in 1,000, and counts are kept to a sixth of a nat.
  expect(Math.log(fromCountByte(lexicon.fact(lexicon.find("garden"), Fact.Frequency)) / 1e6)).toBeCloseTo(
    0,
    0,
  );
});

test("a user's own model never writes a slur, unless a recipe lifts the policy", async () => {
  const pairs = file("data/pairs.tsv", "slt\tslut\n");
  await train({ recipe: recipeOf("banned", { pairs }) });
  await train({ recipe: recipeOf("free", { pairs, policy: false }) });
  expect([await normalize("banned", "slt"), await normalize("free", "slt")]).toEqual(["slt", "slut"]);
});

test.each([
  ["{ corpus: 1 }", /is not JSON/],
  ["[]", /one JSON object/],
  ['{ "corpus": "a", "out": "b", "maxNgram": 5000 }', /maxNgram/],
  ['{ "typos": ["a.tsv"] }', /"typos" in .*recipe/],
  ['{ "corpus": "missing.txt", "out": "b" }', /missing\.txt/],
])("the recipe %s is refused", async (text, message) => {
  await expect(train({ recipe: file("bad/recipe.json", text) })).rejects.toThrow(message);
});

test("a recipe's own options are not train's", async () => {
  await expect(train({ recipe: recipeOf("other"), policy: false })).rejects.toThrow(/policy/);
});

test.each([
  ["builtin", "builtin"],
  ["small", "small"],
  ["https://example.com/a.lh", "https://example.com/a.lh"],
  ["a.lh", file("named/a.lh")],
])("the base %s is found at %s", (base, found) => {
  expect(readRecipe(recipeOf("named", { base }), []).base).toBe(found);
});

test("the command reads the corpus in the recipe's encoding", () => {
  const recipe = recipeOf("encoded", { encoding: "klingon" });
  expect(longhand(["train", "--recipe", recipe]).stderr).toContain("klingon");
});
