import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ENGLISH } from "../../../src/text/language.js";
import { cutLengths } from "../../../src/train/adapt/cut-cells.js";
import { learnShorthand } from "../../../src/train/adapt/learn-shorthand.js";
import { appliedReading, type GeneralKnowledge, readingOf } from "../../../src/train/adapt/shorthand.js";
import { typoCount } from "../../../src/train/adapt/word-forms.js";
import { HOTEL_WORDS, hotelNotes } from "./hotel-notes.js";

const EVERYDAY = "i you me my we it is am so just know like love that have not good what".split(" ");
const CHAT = new Map([
  ["fd", "for days"],
  ["b4", "before"],
  ["resecured", "secured"],
  ["zentrix", "centric"],
  ["idk", "i don't know"],
  ["tonite", "tonight"],
]);

function knowledge(listed: readonly string[]): GeneralKnowledge {
  const words = new Set(listed);
  const count = (word: string): number => (words.has(word) ? 5000 : word === "idk" ? 20_000 : 0);
  return {
    isListed: (word) => words.has(word),
    isName: () => false,
    listedWords: () => words,
    count,
    cleanCount: count,
    readings: (word) => (CHAT.has(word) ? [readingOf(word, CHAT.get(word) as string, 0.9)] : []),
  };
}

const GENERAL = knowledge([...EVERYDAY, ...EVERYDAY.map((word) => `${word}s`), ...HOTEL_WORDS]);

function learn(texts: readonly string[], known: Record<string, string> = {}, general = GENERAL) {
  const shorthand = learnShorthand(texts, general, new Map(Object.entries(known)), ENGLISH);
  return { ...shorthand, read: (word: string) => appliedReading(shorthand.readings.get(word))?.target };
}

describe("learnShorthand", () => {
  const notes = [...hotelNotes(), "idk", "parcel for tonite", "called mgr/hskpg", "paged R12-mgr"];
  const learnt = learn(notes);

  it.each([
    ["reserv", "reservation"],
    ["hskpg", "housekeeping"],
    ["mgr", "manager"],
    ["f/d", "front desk"],
    ["f/desk", "front desk"],
    ["fd", "front desk"],
    ["towles", "towels"],
    ["&", "and"],
    ["mgr/hskpg", "manager/housekeeping"],
  ])("reads %s as %s", (word, target) => {
    expect(learnt.read(word)).toBe(target);
  });

  it("learns the same from text in capitals", () => {
    expect(learn(notes.map((note) => note.toUpperCase())).readings).toEqual(learnt.readings);
  });

  it.each(["resecured", "unsecured", "zentrix", "b4", "r12-mgr", "guest"])("leaves %s alone", (word) => {
    expect(learnt.read(word)).toBeUndefined();
  });

  it("takes frequent unlisted words as jargon", () => {
    expect([...learnt.jargon].sort()).toEqual(["resecured", "unsecured", "zentrix"]);
  });

  it("drops the base's readings that the domain does not support, and keeps its spelling", () => {
    expect([...learnt.unsupported].sort()).toEqual(["b4", "fd", "idk", "resecured", "zentrix"]);
  });

  it("keeps the base's acronyms where people write as they talk", () => {
    const chat = EVERYDAY.flatMap((first) => EVERYDAY.map((second) => `${first} ${second}`));
    expect(learn([...chat, "so idk"], {}, knowledge(EVERYDAY)).unsupported.size).toBe(0);
  });

  it("builds on the user's answers", () => {
    const answered = learn(notes, { "f/d": "first door", mgr: "mgr", hskpg: "room care" });
    expect(answered.read("f/d")).toBe("first door");
    expect(answered.read("mgr/hskpg")).toBe("mgr/room care");
    expect(answered.readings.has("mgr")).toBe(false);
    expect(answered.jargon).toContain("mgr");
  });

  it("learns no fragment from cells that were cut off", () => {
    const cut = learn(hotelNotes().map((note) => note.slice(0, 30)));
    const applied = [...cut.readings.keys()].filter(cut.read);
    expect(applied).toContain("mgr");
    expect(applied.filter((word) => !learnt.read(word))).toEqual([]);
  });

  it("takes any text", () => {
    const text = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.constantFrom("__proto__ constructor", "a/ &/& x.y"),
    );
    fc.assert(
      fc.property(fc.array(text), (texts) => learn(texts).readings.size > 0),
      { seed: 1, numRuns: 50 },
    );
  });
});

describe("cutLengths", () => {
  const texts = Array.from({ length: 3000 }, (_, index) => "x".repeat(10 + (index % 100)));

  it("finds the width of each column", () => {
    const columns = [40, 55].flatMap((width) => texts.map((text) => text.slice(0, width)));
    expect([...cutLengths(columns)].sort()).toEqual([40, 55]);
  });

  it("finds none where lengths tail off", () => {
    const tailing = texts.filter((text, index) => index / 30 < 110 - text.length);
    expect(cutLengths(tailing).size).toBe(0);
  });
});

it.each([
  ["towel", "towel", 0],
  ["towle", "towel", 1],
  ["towl", "towel", 1],
  ["twoell", "towel", 2],
  ["tunnel", "towel", 3],
])("counts the typos between %s and %s", (a, b, count) => {
  expect(typoCount(a, b, 2)).toBe(count);
});
