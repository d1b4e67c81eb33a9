import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, it } from "vitest";
import { loadNormalizer, type Normalizer, type TrainSummary, train } from "../../../src/index.js";
import { review } from "../../../src/node/review/review.js";
import { scratch } from "../../support/scratch.js";
import { hotelNotes } from "./hotel-notes.js";

const file = scratch();
const notes = [...hotelNotes(), "guest is a dnd", "porter told of dnd"];
const corpus = file(
  "notes.csv",
  `id,note\n${notes.map((note, id) => `${id},${note.toUpperCase()}\n`).join("")}`,
);
const model = file("hotel.lh");
let summary: TrainSummary;
let normalizer: Normalizer;

beforeAll(async () => {
  const overrides = file("overrides.tsv", "original\treplacement\ndnd\tdo not disturb\n");
  summary = await train({ corpus, column: "note", base: "builtin", overrides, out: model });
  normalizer = await loadNormalizer({ model });
});
afterAll(() => normalizer.close());

it.each([
  ["CALLED DUTY MGR & HSKPG", "CALLED DUTY MANAGER AND HOUSEKEEPING"],
  ["keys left at f/d", "keys left at front desk"],
  ["guest is a dnd", "guest is a do not disturb"],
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

it("is reviewed without the words that were answered already", async () => {
  const out = file("review.html");
  const { rows } = await review({ model, corpus, column: "note", out });
  const statuses = Object.fromEntries(rows.map(({ original, status }) => [original, status]));
  expect(statuses).toMatchObject({ mgr: "learnt", zentrix: "unknown" });
  expect(statuses).not.toHaveProperty("dnd");
  expect(readFileSync(out, "utf8")).toContain("do not disturb");
});

it("refuses to write a review over its input", async () => {
  await expect(review({ model, corpus, column: "note", out: corpus })).rejects.toThrow("is also an input");
});
