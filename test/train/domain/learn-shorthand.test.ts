import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { defaultBackend } from "../../../src/backend.js";
import { loadModel } from "../../../src/node/load-model.js";
import { readScorer, scorerPath } from "../../../src/node/train/references.js";
import { ENGLISH } from "../../../src/text/language.js";
import { domainTables } from "../../../src/train/domain/adapt.js";
import { cutLengths } from "../../../src/train/domain/cut-cells.js";
import { DomainText } from "../../../src/train/domain/domain-text.js";
import {
  everydayWords,
  isConversational,
  learnShorthand,
  readGlued,
} from "../../../src/train/domain/learn-shorthand.js";
import { APPLIED_SHARE, type Shorthand } from "../../../src/train/domain/shorthand.js";
import { draftOf } from "../../../src/train/from-base.js";
import { General } from "../../../src/train/readings/general.js";
import type { TrainingSettings } from "../../../src/train/training.js";
import { hotelNotes, speltNotes } from "./hotel-notes.js";

const settings = {
  language: ENGLISH,
  backend: defaultBackend(),
  threads: 1,
  segmentation: "sum",
  seed: 1,
} as TrainingSettings;
const base = await loadModel("builtin");
const general = new General(draftOf(base, settings), settings);
const scorer = await readScorer(scorerPath({}));
const tables = domainTables(base, general.draft);

/** A word that is its own answer is to be kept. */
const sure = (answers: Record<string, string>, share = 1): Shorthand =>
  new Map(
    Object.entries(answers).map(([form, target]) => [form, form === target ? [] : [{ target, share }]]),
  );

function learn(
  texts: readonly string[],
  { clean = [] as string[], answers = sure({}), earlier = sure({}) } = {},
) {
  const domain = new DomainText(texts, clean, tables, 5);
  const shorthand = learnShorthand(domain, general, isConversational(domain, general), {
    answers,
    earlier,
    scorer,
  });
  const read = (form: string) => shorthand.get(form)?.find(({ share }) => share >= APPLIED_SHARE)?.target;
  return { domain, shorthand, read, applied: [...shorthand.keys()].filter(read) };
}

describe("learnShorthand", () => {
  const notes = [...hotelNotes(), "paged R12-mgr"];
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
  ])("reads %s as %s", (form, target) => {
    expect(learnt.read(form)).toBe(target);
  });

  it("reads a form whose word the text never spells out", () => {
    expect(learnt.domain.uses("breakfast")).toBe(0);
    expect(learnt.read("bkfst")).toBe("breakfast");
  });

  it("writes a phrase with the hyphens that the text gives it", () => {
    const hyphenated = notes.map((note) => note.replace("front desk", "front-desk"));
    const { domain } = learn(hyphenated);
    expect(["front desk", "duty manager"].map((phrase) => domain.joined(phrase))).toEqual([
      "front-desk",
      "duty manager",
    ]);
  });

  it("learns the same from text in capitals", () => {
    const shouted = learn(notes.map((note) => note.toUpperCase()));
    expect(shouted.applied.map(shouted.read)).toEqual(learnt.applied.map(learnt.read));
  });

  it.each(["resecured", "unsecured", "zentrix", "b4", "r12-mgr", "guest"])("leaves %s alone", (form) => {
    expect(learnt.read(form)).toBeUndefined();
  });

  it("takes capitals among small letters for an initialism, and not for the word that it starts", () => {
    const written = (form: string) => notes.map((note) => note.replace("reserv ", `${form} `));
    expect(["res", "RES"].map((form) => learn(written(form)).read("res"))).toEqual([
      "reservation",
      undefined,
    ]);
  });

  it("never offers shorthand as a replacement", () => {
    const { shorthand, applied } = learn(
      notes.flatMap((note) => [note, note.replace("reserv ", "res ").replace("hskpg", "hskp")]),
    );
    const offered = [...shorthand.values()].flat().flatMap(({ target }) => target.split(" "));
    expect(applied).toEqual(expect.arrayContaining(["res", "reserv", "hskp", "hskpg"]));
    expect(offered.filter((word) => applied.includes(word))).toEqual([]);
  });

  it("takes from clean text what the corpus never spells out, and which words are jargon", () => {
    const texts = hotelNotes().map((note) => note.replace("contractor", "con").replace("porter", "portr"));
    const clean = speltNotes(400).map((note) => note.replace("porter", "portr"));
    expect(["con", "portr"].map(learn(texts).read)).not.toEqual(["contractor", undefined]);
    expect(["con", "portr"].map(learn(texts, { clean }).read)).toEqual(["contractor", undefined]);
  });

  it("builds on the user's answers", () => {
    const answered = learn([...notes, "told duty mgrs about noise"], {
      answers: sure({ mgr: "merger", hskpg: "hskpg" }),
    });
    expect(["mgr", "hskpg"].map(answered.read)).toEqual(["merger", undefined]);
    expect(answered.shorthand.get("mgrs")?.map(({ target }) => target)).toContain("mergers");
  });

  it("keeps what was learnt earlier, unless the new text is surer", () => {
    const { read } = learn(notes, { earlier: sure({ vlv: "valve", mgr: "merger" }, 0.6) });
    expect(["vlv", "mgr"].map(read)).toEqual(["valve", "manager"]);
  });

  it("reads a sign that is glued to many words as a word of its own", () => {
    const things = "eggs toast coffee juice tea milk jam honey fruit bacon beans cheese towles".split(" ");
    const { domain, shorthand } = learn([
      ...notes,
      "tray w/ tea",
      ...[...things, "ottoline"].map((thing) => `tray w/${thing}`),
    ]);
    const glued = new Map(readGlued(domain, shorthand));
    expect(glued.get("w/towles")?.[0].target).toBe("with towels");
    expect(glued.has("w/ottoline")).toBe(false);
  });

  it("leaves chat to the base where people write as they talk", () => {
    const words = everydayWords(general);
    const chat = words.flatMap((first) => words.slice(0, 30).map((second) => `${first} ${second}`));
    expect(learn([...chat, "so idk"]).shorthand.has("idk")).toBe(false);
    expect(learn([...notes, "so idk"]).shorthand.has("idk")).toBe(true);
  });

  it("leaves chat to the base where the text says too little to tell", () => {
    const { domain } = learn(Array.from({ length: 300 }, () => "pump leaking oil at the rear seal"));
    expect(isConversational(domain, general)).toBe(true);
  });

  it("learns no fragment from cells that were cut off", () => {
    const cut = learn(hotelNotes().map((note) => note.slice(0, 30)));
    const whole = new Set(notes.join(" ").split(" "));
    expect(cut.applied).toContain("mgr");
    expect(cut.applied.filter((form) => !whole.has(form) && !learnt.read(form))).toEqual([]);
  });

  it("gives any text's forms shares that are probabilities", () => {
    const text = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.string(),
      fc.constantFrom("__proto__ constructor", "a/ &/& x.y mgr"),
    );
    const isSound = (texts: string[], clean: string[]): boolean =>
      [...learn(texts, { clean }).shorthand.values()].flat().every(({ share }) => share >= 0 && share <= 1);
    fc.assert(fc.property(fc.array(text), fc.array(text), isSound), { seed: 1, numRuns: 30 });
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
