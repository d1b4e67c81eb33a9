import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { loadNormalizer, type TrainOptions, train } from "../../src/index.js";
import { scratch } from "../support/scratch.js";
import { hotelNotes } from "./domain/hotel-notes.js";

const SLOW = { timeout: 120_000 };
const file = scratch();

/** What a model that is trained over one of release 1.0 makes of some texts. */
async function normalized(name: string, options: Partial<TrainOptions>, texts: string[]): Promise<string[]> {
  const base = fileURLToPath(new URL(`../fixtures/${name}.lh`, import.meta.url));
  const model = file("new.lh");
  await train({ ...options, base, threads: 1, out: model });
  const normalizer = await loadNormalizer({ model });
  try {
    return texts.map((text) => normalizer.normalize(text));
  } finally {
    normalizer.close();
  }
}

it("keeps what a base of format 1 knew, and adds overrides", SLOW, async () => {
  const overrides = file("overrides.tsv", "dnd\tdo not disturb\n");
  const texts = ["plese call the custmer abot the packge", "told duty mgr at f/d", "guest is a dnd"];
  expect(await normalized("format-1/adapted", { overrides }, texts)).toEqual([
    "please call the customer about the package",
    "told duty manager at front desk",
    "guest is a do not disturb",
  ]);
});

it("adapts a base of format 1 to new text", SLOW, async () => {
  const notes = hotelNotes()
    .filter((note) => !note.includes("duty"))
    .map((note, index) => (index % 3 === 0 ? note : note.replace("contractor", "contrctr")));
  const corpus = file("notes.txt", notes.join("\n"));
  const texts = ["shelf secured by contrctr", "told duty mgr about the packge"];
  expect(await normalized("format-1/adapted", { corpus }, texts)).toEqual([
    "shelf secured by contractor",
    "told duty manager about the package",
  ]);
});

it("keeps the overrides that a base of format 1 holds", SLOW, async () => {
  const overrides = file("more.tsv", "dnd\tdo not disturb\n");
  expect(await normalized("format-1", { overrides }, ["cx is a dnd"])).toEqual([
    "customer is a do not disturb",
  ]);
});
