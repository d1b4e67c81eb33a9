import { expect, test } from "vitest";
import { Lexicon, MAX_ARCS, MAX_ENTRY_LENGTH, packLexicon } from "../../src/model/lexicon.js";
import { UNKNOWN } from "../../src/model/word-ids.js";
import { addArc, draftOf, entryOf } from "../decode/drafts.js";

test("gives back every entry, and finds each word under its place", () => {
  const draft = draftOf([]);
  const { entries } = draft;
  for (const word of ["__proto__", "constructor", "😀", "\ud800", "a b c"]) addArc(draft, [word, "café", -2]);
  for (let index = 0; index < 20_000; index++) entryOf(draft, index.toString(36));
  const lexicon = new Lexicon(packLexicon(entries));
  expect(JSON.stringify([...lexicon.entries()])).toBe(JSON.stringify([...entries]));
  expect([...entries.keys()].every((word, id) => lexicon.find(word) === id)).toBe(true);
  for (const absent of ["", "cafe", "toString", "a b c d"]) expect(lexicon.find(absent)).toBe(UNKNOWN);
});

test("stores a word's first arcs, and refuses an entry past the limit", () => {
  const draft = draftOf([]);
  const { entries } = draft;
  for (let index = 0; index < 2 * MAX_ARCS; index++) addArc(draft, ["u", `word${index}`, 0]);
  addArc(draft, ["r", "a".repeat(MAX_ENTRY_LENGTH), 0]);
  const stored = new Lexicon(packLexicon(entries)).entries();
  expect(stored.get("u")?.arcs).toEqual(entries.get("u")?.arcs.slice(0, MAX_ARCS));
  expect(stored.get("r")).toEqual(entries.get("r"));
  entryOf(draft, "a".repeat(MAX_ENTRY_LENGTH + 1));
  expect(() => packLexicon(entries)).toThrow(expect.objectContaining({ code: "LIMIT" }));
});
