import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { Readings } from "../../../src/decode/readings.js";
import { loadNormalizer, type Normalizer, type TrainSummary, train } from "../../../src/index.js";
import { loadModel } from "../../../src/node/load-model.js";
import { review } from "../../../src/node/review/review.js";
import { scratch } from "../../support/scratch.js";
import { hotelNotes, speltNotes } from "./hotel-notes.js";

const SLOW = 300_000;
const file = scratch();
// Their words are never spelt out, so that some of the guesses are doubtful.
const GUESSED = "laund recep maint refrig deliv lugg elev vent carp curt matt disp conc furn".split(" ");
const notes = [
  ...hotelNotes(),
  ...GUESSED.flatMap((form) => [
    `guest asked about ${form}`,
    `${form} checked by porter`,
    `new ${form} in suite`,
  ]),
  "guest is a dnd",
  "porter told of dnd",
];
const corpus = file(
  "notes.csv",
  `id,note\n${notes.map((note, id) => `${id},${note.toUpperCase()}\n`).join("")}`,
);
const model = file("hotel.lh");
let summary: TrainSummary;
let normalizer: Normalizer;

beforeAll(async () => {
  const overrides = file(
    "overrides.tsv",
    "original\treplacement\treadings\ndnd\tdo not disturb\t\nrm\t\troom | remove\n",
  );
  const clean = file("manual.txt", speltNotes(200).join("\n"));
  summary = await train({
    corpus,
    column: "note",
    base: "builtin",
    clean,
    overrides,
    threads: 1,
    out: model,
  });
  normalizer = await loadNormalizer({ model });
}, SLOW);
afterAll(() => normalizer.close());

it.each([
  ["CALLED DUTY MGR & HSKPG", "CALLED DUTY MANAGER AND HOUSEKEEPING"],
  ["keys left at f/d", "keys left at front desk"],
  ["guest is a dnd", "guest is a do not disturb"],
  ["wants blk coffee", "wants black coffee"],
  ["lift faulty in east blk again", "lift faulty in east block again"],
  ["HSKPG/MGR", "HOUSEKEEPING/MANAGER"],
  ["KEYS,MGR/ PORTER,LOBBY/HSKPG", "KEYS,MANAGER/ PORTER,LOBBY/HOUSEKEEPING"],
  ["clean the dining rm", "clean the dining room"],
  ["please rm the stain", "please remove the stain"],
  ["parcel not recieved", "parcel not received"],
])("writes out %s", (text, expected) => {
  expect(normalizer.normalize(text)).toBe(expected);
});

it.each(["shelf resecured in b4", "zentrix at 40/80", "idk"])("leaves %s alone", (text) => {
  expect(normalizer.normalize(text)).toBe(text);
});

it("reports the pairs that it learnt, with their counts", () => {
  const count = notes.filter((note) => note.includes("mgr")).length;
  expect(summary.top).toContainEqual(
    expect.objectContaining({ original: "mgr", replacement: "manager", count }),
  );
  expect(summary.top.map(({ original }) => original)).not.toContain("dnd");
});

it("counts the doubtful uses that it settled, and those that the next answers would", () => {
  const usesOf = (form: string) => notes.filter((note) => note.split(" ").includes(form)).length;
  const { uses, settled, next } = summary.doubts ?? { uses: 0, settled: 0, next: 0 };
  expect(settled).toBeGreaterThanOrEqual(usesOf("mgr") + usesOf("dnd"));
  expect(next).toBeGreaterThan(0);
  // Fewer than 50 forms are open.
  expect(settled + next).toBe(uses);
});

it("is hardly surer of a lone reading in the notes that it learnt from than out of context", async () => {
  const readings = new Readings((await loadModel(model)).packed);
  const edits = notes.flatMap((note) => normalizer.analyze(note).edits);
  const pairs = edits
    .filter(({ original }) => GUESSED.includes(original))
    .map(({ original, confidence }) => [readings.of(original)[0]?.confidence ?? 1, confidence]);
  expect(Math.min(...pairs.map(([alone]) => alone))).toBeLessThan(0.9);
  expect(pairs.filter(([alone, inNote]) => inNote > alone + 0.06)).toEqual([]);
});

it("is reviewed without the words that were answered already", async () => {
  const [out, questions] = [file("review.html"), file("rows.jsonl")];
  for (const each of [out, questions]) await review({ model, corpus, column: "note", out: each });
  const rows = readFileSync(questions, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const statuses = Object.fromEntries(rows.map(({ form, status }) => [form, status]));
  expect(statuses).toMatchObject({ mgr: "learnt", zentrix: "unknown" });
  expect(statuses).not.toHaveProperty("dnd");
  expect(readFileSync(out, "utf8")).toContain("do not disturb");
});

it("refuses to write a review over its input", async () => {
  await expect(review({ model, corpus, column: "note", out: corpus })).rejects.toThrow("is also an input");
});

it("is adapted again, and keeps what it knew", { timeout: SLOW }, async () => {
  const later = hotelNotes()
    .filter((note) => !note.includes("duty"))
    .map((note) => note.replace("contractor", "contrctr"));
  const out = file("again.lh");
  await train({ corpus: file("later.txt", later.join("\n")), base: model, threads: 1, out });
  const again = await loadNormalizer({ model: out });
  expect(again.normalize("contrctr told duty mgr of dnd")).toBe(
    "contractor told duty manager of do not disturb",
  );
  again.close();
});

it("takes several readings with no corpus, and warns of an override that can never match", {
  timeout: SLOW,
}, async () => {
  const rows = ["original\treplacement\treadings", "park\t\tparking | park", "www.example.com/a\tour site\t"];
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const out = file("chosen.lh");
  await train({ base: model, overrides: file("more.tsv", rows.join("\n")), threads: 1, out });
  expect(warn).toHaveBeenCalledWith(expect.stringMatching(/example.*can never match/), "LonghandWarning");
  warn.mockRestore();
  const chosen = await loadNormalizer({ model: out });
  expect(chosen.normalize("told duty manager about park")).toBe("told duty manager about parking");
  expect(chosen.normalize("a walk in the park")).toBe("a walk in the park");
  chosen.close();
});
