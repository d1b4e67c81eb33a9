import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { exportModel, loadNormalizer, train } from "../../src/index.js";
import { SENTENCE_END } from "../../src/model/word-ids.js";
import { storable } from "../../src/train/corpus/privacy.js";
import { scratch } from "../support/scratch.js";
import { hotelNotes } from "./domain/hotel-notes.js";
import { linesOf, plantedSentences, plantedTraining } from "./planted.js";

const file = scratch();
const SLOW = { timeout: 300_000 };

/** Everything that can be got out of a model: its bytes, in both of the encodings that text may have, and its exports. */
async function contentsOf(model: string, parts: readonly string[]) {
  const paths = Object.fromEntries(parts.map((part) => [part, file(`exported-${part}.txt`)]));
  await exportModel({ model, ...paths });
  const bytes = readFileSync(model);
  const exported = [...Object.values(paths), `${paths.fst}.syms`].map((path) => readFileSync(path, "utf8"));
  return (text: string) => ({
    inFile: bytes.includes(text) || bytes.includes(text, 0, "utf16le"),
    inExports: exported.some((each) => each.includes(text) || each.includes(text.replaceAll(" ", "_"))),
  });
}
const NOWHERE = { inFile: false, inExports: false };

it("stores a run of words if enough distinct rows have it, as brute force finds", () => {
  const run = fc.array(fc.integer({ min: 50, max: 53 }), { minLength: 1, maxLength: 3 });
  const rows = fc.array(fc.array(fc.integer({ min: 50, max: 53 }), { maxLength: 6 }), { maxLength: 20 });
  const pack = (all: number[][]) => all.map((row) => Uint32Array.from([...row, SENTENCE_END]));
  const having = (all: number[][], words: number[]) =>
    new Set(all.map(String).filter((row) => row.includes(String(words)))).size;
  fc.assert(
    fc.property(fc.array(run), rows, rows, fc.integer({ min: 2, max: 5 }), (runs, corpus, more, minRows) => {
      const clean = more.slice(0, 1);
      expect(storable(runs, (each) => each, { corpus: pack(corpus), clean: pack(clean), minRows })).toEqual(
        runs.filter((each) => having(corpus, each) >= minRows || having(clean, each) > 0),
      );
    }),
    { seed: 1 },
  );
});

describe("an adapted model", () => {
  const places = ["lobby", "kitchen", "balcony", "office", "sauna"];
  const notes = [
    ...hotelNotes(),
    "guest Ottoline Vraskabel has pancreatic lupus",
    // One note copied many times, copies that differ only in a number, and a name in four notes.
    ...Array.from({ length: 30 }, () => "porter saw quenwick smuggle violet giraffes"),
    ...Array.from({ length: 30 }, (_, room) => `room ${room} owes dravomir purple anchovies`),
    ...places.slice(1).map((place) => `zulmirek zulmirek hides wooden oysters in ${place}`),
    ...places.map((place) => `xanthippo wants frozen trumpets in ${place}`),
    "guest wants extra towesl",
  ];
  const corpus = file("notes.txt", notes.join("\n"));
  const parts = ["lm", "lexicon", "fst", "synonyms"];

  it("holds no word or phrase of fewer than five distinct rows, but for a mended form", SLOW, async () => {
    const model = file("adapted.lh");
    await train({ base: "small", corpus, out: model, threads: 1 });
    const find = await contentsOf(model, parts);
    const words = ["vraskabel", "Vraskabel", "quenwick", "dravomir", "zulmirek"];
    const phrases = ["pancreatic lupus", "violet giraffes", "purple anchovies", "wooden oysters"];
    for (const text of [...words, ...phrases]) expect(find(text), text).toEqual(NOWHERE);
    expect(find("xanthippo")).toEqual({ inFile: true, inExports: true });
    expect(find("frozen trumpets").inExports).toBe(true);
    const normalizer = await loadNormalizer({ model });
    expect(normalizer.normalize("extra towesl")).toBe("extra towels");
    normalizer.close();
  });

  it("holds them if a recipe says that the text is public", SLOW, async () => {
    const model = file("public.lh");
    await train({ recipe: file("public.json", '{ "minRows": 1 }'), base: "small", corpus, out: model });
    const find = await contentsOf(model, parts);
    expect([find("zulmirek").inFile, find("wooden oysters").inExports]).toEqual([true, true]);
  });
});

it.each(["auto", "paper"] as const)(
  "a model trained from nothing by %s holds none either",
  SLOW,
  async (method) => {
    const secrets = Array.from({ length: 40 }, () => "the doctor vraskabel lost garden ticket");
    const lines = [...linesOf(plantedSentences(1, 8000), 0), ...secrets];
    const model = file(`${method}.lh`);
    await train({
      ...plantedTraining(file, 1),
      corpus: file("lines.txt", lines.join("\n")),
      method,
      out: model,
    });
    const find = await contentsOf(model, ["lm", "lexicon", "fst", "synonyms", "vectors"]);
    for (const text of ["vraskabel", "lost garden", "garden ticket"])
      expect(find(text), text).toEqual(NOWHERE);
    expect([find("zorblax").inFile, find("lost the").inExports]).toEqual([true, true]);
  },
);
