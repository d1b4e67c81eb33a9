import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as longhand from "../../src/index.js";
import { createProgram } from "../../src/node/cli/program.js";
import { CHECKOUT } from "../support/processes.js";

// Each name here is kept for good. Add one only with care, and never take one away.

test("exports", async () => {
  expect(Object.keys(longhand).sort().join(" ")).toBe("LonghandError embed evaluate loadNormalizer train");
  const normalizer = await longhand.loadNormalizer();
  const members = [normalizer, Object.getPrototypeOf(normalizer)].flatMap(Object.getOwnPropertyNames);
  expect(members.sort().join(" ")).toBe(
    "analyze analyzeBatch backend close constructor normalize normalizeBatch stream",
  );
});

const DECODING = "model skip min-confidence";
const NORMALIZER = `${DECODING} keep overrides backend threads`;
const RECORDS = "column field encoding";
const EMBEDDING = "loss dim window epochs min-count memory seed threads backend";
const TRAINING =
  "base method clean words gold pairs phrases vectors lm order smoothing segmentation keep overrides";

const { commands } = createProgram();

test("commands and flags", () => {
  const flags = commands.map((command) => [
    command.name(),
    command.options.map((option) => option.name()).join(" "),
  ]);
  expect(Object.fromEntries(flags)).toEqual({
    normalize: `${NORMALIZER} format no-swearing ${RECORDS} suffix json out`,
    train: `out ${RECORDS} ${TRAINING} ${EMBEDDING}`,
    embed: `out ${RECORDS} ${EMBEDDING}`,
    eval: `${NORMALIZER} ignore-case json`,
    explain: `${DECODING} best json`,
    export: "model vectors lm lexicon fst",
    review: `out ${RECORDS}`,
    info: "model json",
  });
});

test("the reference names every flag", () => {
  const reference = readFileSync(`${CHECKOUT}docs/reference.md`, "utf8");
  const flags = commands.flatMap((command) => command.options.map((option) => option.long));
  expect(reference.match(/--[a-z-]+/g)).toEqual(expect.arrayContaining(flags));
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
