import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { exportModel, loadNormalizer } from "../../src/index.js";
import { loadModel } from "../../src/node/load-model.js";
import { DECODERS } from "../support/backends.js";
import { scratch } from "../support/scratch.js";
import { type Result, resultsOf } from "./fixture-results.js";

const file = scratch();

// Users' models of format 1 are like this file. If a test here fails, change the code: never the file or a figure.
const model = fileURLToPath(new URL("../fixtures/format-1.lh", import.meta.url));

const RESULTS: Result[] = [
  ["C u to morrow, IDK", "See you tomorrow, i don't know", [0.9886, 0.9495, 0.9963, 0.9954]],
  ["i lost my fne", "i lost my phone", [0.8349]],
  ["i am fne", "i am fine", [0.8104]],
  ["thnks alot at the cafe", "thanks a lot at the café", [0.9854, 0.6952, 0.7311]],
  ["cx, vitamin c, plan u", "customer, vitamin c, plan u", [1]],
];

test.each(DECODERS)("a model of format 1 gives the same edits as ever on the %s backend", async (backend) => {
  expect(await resultsOf(model, backend, RESULTS)).toEqual(RESULTS);
});

test("its record and its vectors are read", async () => {
  const loaded = await loadModel(model);
  expect(loaded.info).toMatchObject({ format: 1, method: "auto", sources: { corpus: ["made-up.txt"] } });
  const data = Float32Array.from({ length: 2 * loaded.tables.lexicon.size }, (_, index) => index);
  expect(loaded.vectors()).toEqual({ dim: 2, data });
});

// Release 1.0 trained these on the tests' made-up corpora, and wrote the results and the pairs beside them.
describe.each(["adapted", "channel", "labelled", "paper"])("the %s model of release 1.0", (name) => {
  const path = (extension: string): string =>
    fileURLToPath(new URL(`../fixtures/format-1/${name}.${extension}`, import.meta.url));
  const linesOf = (path: string): string[] => readFileSync(path, "utf8").trim().split(/\r?\n/);

  test.each(DECODERS)("gives the same edits, kinds and confidences on the %s backend", async (backend) => {
    for (const { options, input, text, edits } of linesOf(path("jsonl")).map((line) => JSON.parse(line))) {
      const normalizer = await loadNormalizer({ model: path("lh"), backend, ...options });
      expect(normalizer.analyze(input)).toMatchObject({ text, edits });
      normalizer.close();
    }
  });

  test("exports the same pairs", async () => {
    await exportModel({ model: path("lh"), lexicon: file(`${name}.tsv`) });
    expect(linesOf(file(`${name}.tsv`))).toEqual(linesOf(path("tsv")));
  });
});
