import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { DECODING_BACKENDS } from "../../src/backend.js";
import * as longhand from "../../src/index.js";
import { EDIT_KINDS } from "../../src/model/edit-kind.js";
import { createProgram } from "../../src/node/cli/program.js";
import { TEXT_FORMATS } from "../../src/normalizer/call-options.js";
import { OFFSET_UNITS } from "../../src/normalizer/offsets.js";
import { CHECKOUT } from "../support/processes.js";

// Each name here is kept for good. Add one only with care, and never take one away.

test("exports", async () => {
  expect(Object.keys(longhand).sort().join(" ")).toBe(
    "LonghandError embed evaluate explain exportModel info loadNormalizer normalizeFiles review serve train",
  );
  const normalizer = await longhand.loadNormalizer();
  const members = [normalizer, Object.getPrototypeOf(normalizer)].flatMap(Object.getOwnPropertyNames);
  expect(members.sort().join(" ")).toBe(
    "analyze analyzeBatch backend close constructor normalize normalizeBatch stream",
  );
});

const DECODING = "model language skip min-confidence";
const NORMALIZER = `${DECODING} keep overrides domain vocabulary backend threads`;
const RECORDS = "column field encoding";
const EMBEDDING = "loss dim window epochs min-count memory seed threads backend";
const TRAINING =
  "base language method clean words gold pairs phrases vectors lm order smoothing segmentation keep overrides domain";

const { commands } = createProgram();

test("commands and flags", () => {
  const flags = commands.map((command) => [
    command.name(),
    command.options.map((option) => option.name()).join(" "),
  ]);
  expect(Object.fromEntries(flags)).toEqual({
    normalize: `${NORMALIZER} format no-swearing offsets ${RECORDS} suffix json out`,
    serve: `${NORMALIZER} format no-swearing offsets port host`,
    train: `out recipe ${RECORDS} ${TRAINING} ${EMBEDDING}`,
    embed: `out ${RECORDS} ${EMBEDDING}`,
    eval: `${NORMALIZER} ignore-case json`,
    explain: `${DECODING} keep overrides domain vocabulary format no-swearing offsets best json`,
    export: "model domain vectors lm lexicon fst synonyms",
    review: `out uses seed domain vocabulary ${RECORDS}`,
    info: "model json",
  });
});

test("the reference names every flag", () => {
  const reference = readFileSync(`${CHECKOUT}docs/reference.md`, "utf8");
  const flags = commands.flatMap((command) => command.options.map((option) => option.long));
  expect(reference.match(/--[a-z-]+/g)).toEqual(expect.arrayContaining(flags));
});

test.each([
  ["--skip", EDIT_KINDS],
  ["--format", TEXT_FORMATS],
  ["--offsets", OFFSET_UNITS],
  ["--backend", DECODING_BACKENDS],
])("the help of %s names every value", (flag, values) => {
  const description = commands[0].options.find(({ long }) => long === flag)?.description;
  for (const value of values) expect(description).toContain(value);
});

const importsOf = (path: string, pattern: RegExp): string[] =>
  Array.from(readFileSync(CHECKOUT + path, "utf8").matchAll(pattern), ([, target]) => target);

test("the command line calls only the public API", () => {
  const outward = readdirSync(`${CHECKOUT}src/node/cli`).flatMap((name) =>
    importsOf(`src/node/cli/${name}`, /(?:from |import[ (])"(\.\.[^"]+)"/g)
      .filter((target) => target !== "../../index.js")
      .map((target) => `${name} imports ${target}`),
  );
  expect(outward).toEqual(["main.ts imports ../host.js"]);
  // That one takes no name. It only has the addon load first.
  expect(importsOf("src/node/cli/main.ts", /^import "(.+)";$/gm)).toEqual(["../host.js"]);
});

test("importing the package loads only what normalizing needs", () => {
  expect(importsOf("dist/index.js", /^(?:import|export) .*"(\..+)";$/gm)).toEqual([
    "./errors.js",
    "./node/load-normalizer.js",
  ]);
});

test.each<[string, (normalizer: longhand.Normalizer) => Promise<unknown>]>([
  ["for normalizer", () => longhand.explain("c u" as never, "c u")],
  ["for text", (normalizer) => longhand.explain(normalizer, 1 as never)],
  ["for best", (normalizer) => longhand.explain(normalizer, "c u", { best: 0 })],
  ['"modle"', () => longhand.info({ modle: "x" } as never)],
  ['"synonym"', () => longhand.exportModel({ synonym: "x" } as never)],
  ["for lm", () => longhand.exportModel({ lm: true } as never)],
  ["name a file", () => longhand.exportModel({})],
  ["for out", () => longhand.review({ corpus: "x" } as never)],
  ["for column", () => longhand.review({ corpus: "x", out: "y", column: 1 } as never)],
  ["for input", (normalizer) => longhand.normalizeFiles(normalizer, { input: [], out: "y" })],
  ["for out", (normalizer) => longhand.normalizeFiles(normalizer, { input: "x" } as never)],
])("a wrong call is told so: %s", async (message, call) => {
  const error = { code: "USAGE", message: expect.stringContaining(message) };
  await expect(call(await longhand.loadNormalizer())).rejects.toMatchObject(error);
});

test.each([
  null,
  { modle: "x" },
  { skip: "acronym" },
  { minConfidence: Number.NaN },
  { threads: 1.5 },
  { backend: "gpu" },
])("loadNormalizer refuses %j", async (options) => {
  await expect(longhand.loadNormalizer(options as never)).rejects.toMatchObject({ code: "USAGE" });
});
