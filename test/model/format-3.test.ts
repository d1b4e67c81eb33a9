import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { loadModel } from "../../src/node/load-model.js";
import { DECODERS } from "../support/backends.js";
import { type Result, resultsOf } from "./fixture-results.js";

// Users' models of format 3 are like this file, whose trees and network are random. If a test here fails, change
// the code: never the file or a figure.
const model = fileURLToPath(new URL("../fixtures/format-3.lh", import.meta.url));

const RESULTS: Result[] = [
  ["C u to morrow, IDK", "See you tomorrow, i don't know", [0.9981, 0.997, 0.9982, 0.695]],
  ["i lost my fne", "i lost my fine", [0.549]],
  ["i am fne", "i am fine", [0.9964]],
  ["thnks alot at the cafe", "thanks a lot at the café", [0.9002, 0.9516, 0.867]],
  ["cx, vitamin c, plan u", "customer, vitamin c, plan u", [1]],
];

test.each(DECODERS)("a model of format 3 gives the same edits as ever on the %s backend", async (backend) => {
  expect(await resultsOf(model, backend, RESULTS)).toEqual(RESULTS);
});

test("its record and its reviewed readings are read", async () => {
  const { info, choices } = await loadModel(model);
  expect(info).toMatchObject({ format: 3, method: "auto", sources: { corpus: ["made-up.txt"] } });
  expect(choices).toEqual(new Map([["dr", ["doctor", "drive"]]]));
});
