import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { CHECKOUT, node } from "../support/processes.js";

/** A folder imports only from itself and from those before it. "" holds the files at the root of src/. */
const ORDER = [
  "",
  "text",
  "model",
  "lm",
  "channel",
  "embeddings",
  "candidates",
  "rank",
  "layer",
  "decode",
  "normalizer",
  "train",
  "evaluate",
  "baselines",
  "browser",
  "node",
];

/** The same holds among the folders of src/train. */
const TRAINING = [
  "corpus",
  "context",
  "readings",
  "channels",
  "lexicon",
  "examples",
  "ranker",
  "domain",
  "assemble",
];

const rankOf = (file: string) => ORDER.indexOf(file.includes("/") ? file.split("/")[0] : "");
const sources = readdirSync(`${CHECKOUT}src`, { recursive: true, encoding: "utf8" })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".ts") && !["index.ts", "browser.ts", "workerd.ts"].includes(file));

test("every folder has a place in the order", () => {
  expect(sources.filter((file) => rankOf(file) < 0)).toEqual([]);
});

const importsOf = (file: string) =>
  [...readFileSync(`${CHECKOUT}src/${file}`, "utf8").matchAll(/(?:from |import[ (])"(\.[^"]+)"/g)].map(
    ([, path]) => posix.join(posix.dirname(file), path),
  );

test("imports point one way", () => {
  const backwards = sources.flatMap((file) =>
    importsOf(file)
      .filter((target) => !(target === "index.js" && file.startsWith("node/cli/")))
      .filter((target) => ["index.js", "browser.js"].includes(target) || rankOf(target) > rankOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  expect(backwards).toEqual([]);
});

test("imports among the folders of training point one way", () => {
  const stepOf = (file: string) => TRAINING.indexOf(/^train\/([^/]+)\//.exec(file)?.[1] ?? "");
  const files = sources.filter((file) => /^train\/[^/]+\//.test(file));
  expect(files.filter((file) => stepOf(file) < 0)).toEqual([]);
  const backwards = files.flatMap((file) =>
    importsOf(file)
      .filter((target) => stepOf(target) > stepOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  expect(backwards).toEqual([]);
});

test("all but src/node compiles with a browser's types and none of Node's", () => {
  const tsc = ["node_modules/typescript/bin/tsc", "-p", "tsconfig.core.json", "--listFiles"];
  const { stdout } = node(tsc, { cwd: CHECKOUT });
  expect(stdout).toContain("src/normalizer/normalizer.ts");
  expect(stdout).not.toContain("@types/node/");
  const errors = stdout.split("\n").filter((line) => line.includes("error TS"));
  expect(errors).toEqual([]);
});
