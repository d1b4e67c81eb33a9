import { expect, it } from "vitest";
import { Fact, Gloss, Listing, toCountByte, WordFlag } from "../../src/model/facts.js";
import { ENGLISH, languageOf } from "../../src/text/language.js";
import { entryOf, newEntries } from "../../src/train/draft.js";
import { glossAccentlessForms } from "../../src/train/lexicon/accentless-forms.js";
import { glossDoubledForms } from "../../src/train/lexicon/doubled-forms.js";
import { glossForeignWords } from "../../src/train/lexicon/foreign-words.js";

it("a sign of doubling gives rows for common words, for their short forms and for the endings that were seen", () => {
  const entries = newEntries();
  const listed = { anak: 1000, buku: 20, langka: 1, ke: 1000 };
  for (const [word, uses] of Object.entries({ ...listed, org: 20, buku2nya: 1, buku2x: 1, xbox: 1000 })) {
    entryOf(entries, word).facts[Fact.Count] = toCountByte(uses);
    if (word in listed) entryOf(entries, word).facts[Fact.Listing] = Listing.Word;
  }
  const glossary = new Map([["org", { gloss: Gloss.Readings, senses: [{ text: "orang", share: 1 }] }]]);
  const rows = glossDoubledForms(entries, glossary, languageOf({ doubling: "2", inflections: ["nya"] }));
  expect(Object.fromEntries(Array.from(rows, ([form, { senses }]) => [form, senses[0].text]))).toEqual({
    anak2: "anak-anak",
    "anak anak": "anak-anak",
    buku2: "buku-buku",
    buku2nya: "buku-bukunya",
    org2: "orang-orang",
  });
  expect(glossDoubledForms(entries, glossary, ENGLISH).size).toBe(0);
});

it("another language's word is foreign unless ours lists it, uses it or spells it with accents", () => {
  const other = new Map(["uma", "casa", "sabia", "tb"].map((word) => [word, 0.001]));
  const list = new Map(["casa", "sabía"].map((word) => [word, Listing.Word]));
  const rows = glossForeignWords([other], new Map([["tb", 0.0005]]), list);
  expect(rows.map(([form, { gloss }]) => [form, gloss])).toEqual([["uma", Gloss.Foreign]]);
});

it("a word with accents gives rows for the ways to type it without them, but for those that are words", () => {
  const entries = newEntries();
  for (const word of ["grüße", "schön", "schon"]) {
    const { facts } = entryOf(entries, word);
    [facts[Fact.Flags], facts[Fact.Listing], facts[Fact.Count]] = [
      WordFlag.Target,
      Listing.Word,
      toCountByte(9),
    ];
  }
  const accents: [string, string][] = [
    ["ö", "oe"],
    ["ü", "ue"],
    ["ö", "o"],
    ["ü", "u"],
    ["ß", "ss"],
  ];
  const rows = glossAccentlessForms(entries, languageOf({ accents }));
  expect(Object.fromEntries(Array.from(rows, ([form, { senses }]) => [form, senses[0].text]))).toEqual({
    gruesse: "grüße",
    grusse: "grüße",
    schoen: "schön",
  });
});
