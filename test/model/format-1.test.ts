import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { exportModel, loadNormalizer } from "../../src/index.js";
import { decodeSections } from "../../src/model/model-file.js";
import { Unpacker } from "../../src/model/packed.js";
import { loadModel } from "../../src/node/load-model.js";
import { DECODERS } from "../support/backends.js";
import { scratch } from "../support/scratch.js";

const file = scratch();

// Users' models of format 1 are like this file. If a test here fails, change the code: never the file or a figure.
const model = fileURLToPath(new URL("../fixtures/format-1.lh", import.meta.url));

test.each(DECODERS)("a model of format 1 makes its edits on the %s backend", async (backend) => {
  const normalizer = await loadNormalizer({ model, backend });
  for (const [input, output] of [
    ["C u to morrow, IDK", "See you tomorrow, i don't know"],
    ["i lost my fne", "i lost my phone"],
    ["i am fne", "i am fine"],
    ["thnks alot at the cafe", "thanks a lot at the café"],
    ["cx, vitamin c, plan u", "customer, vitamin c, plan u"],
  ])
    expect(normalizer.normalize(input)).toBe(output);
  normalizer.close();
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

  const results = linesOf(path("jsonl")).map((line) => JSON.parse(line));
  const hasEmphasis = ({ input }: { input: string }): boolean => input.includes("**");

  async function changedOf(lines: typeof results, backend: (typeof DECODERS)[number]): Promise<string[]> {
    const changed: string[] = [];
    for (const { options, input, text } of lines) {
      const normalizer = await loadNormalizer({ model: path("lh"), backend, ...options });
      if (normalizer.normalize(input) !== text) changed.push(`${normalizer.normalize(input)}, not ${text}`);
      normalizer.close();
    }
    return changed;
  }

  test.each(DECODERS)("changes at most one of its plain lines on the %s backend", async (backend) => {
    const changed = await changedOf(
      results.filter((result) => !hasEmphasis(result)),
      backend,
    );
    expect(changed.length, changed.join("\n")).toBeLessThanOrEqual(1);
  });

  // The tokenizer of 1.0 passed over a word in emphasis, which is now mended.
  test.fails("gives its line with emphasis as before", async () => {
    expect(await changedOf(results.filter(hasEmphasis), "native")).toEqual([]);
  });

  test("keeps every word and pair where it was stored", async () => {
    const wordsAndArcs = (lexicon: Uint8Array): Uint8Array[] => {
      const arrays = new Unpacker(lexicon, "lexicon");
      const [textStart, text, slots, , arcStart, targets] = Array.from({ length: 6 }, () =>
        Uint8Array.from(arrays.next(Uint8Array)),
      );
      return [textStart, text, slots, arcStart, targets];
    };
    const stored = decodeSections(readFileSync(path("lh"))).get("lexicon") as Uint8Array;
    expect(wordsAndArcs((await loadModel(path("lh"))).packed.lexicon)).toEqual(wordsAndArcs(stored));
  });

  test("exports every pair that it gave a chance of one in twenty", async () => {
    await exportModel({ model: path("lh"), lexicon: file(`${name}.tsv`) });
    const pairsIn = (path: string, least = 0): string[] =>
      linesOf(path)
        .map((line) => line.split("\t"))
        .filter((cells) => Number(cells[2]) >= least)
        .map(([form, reading]) => `${form} > ${reading}`);
    expect(pairsIn(file(`${name}.tsv`))).toEqual(expect.arrayContaining(pairsIn(path("tsv"), 0.05)));
  });
});
