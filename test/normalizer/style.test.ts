import { expect, test } from "vitest";
import { dictionaryNormalizer } from "../support/dictionary-normalizer.js";

const normalizer = await dictionaryNormalizer();

test.each([
  ["Pls ring Oslo, i dont mind", "Please ring Oslo, i don't mind"],
  ["PLS HURRY", "PLEASE HURRY"],
  ["PLS", "PLEASE"],
  ["U", "You"],
  ["U ready?", "You ready?"],
  ["R U", "ARE YOU"],
  ["R u", "Are you"],
  ["fine. @ann U ready?", "fine. @ann You ready?"],
  ["IDK why, but thank U", "I don't know why, but thank you"],
  ["OMG IDK what to do", "Oh my god i don't know what to do"],
  ["RT @ann: IDK why", "RT @ann: i don't know why"],
  ["ok so PLS HURRY", "ok so PLEASE HURRY"],
  ["WAIT, PLS", "WAIT, PLEASE"],
  ["wait, PLS", "wait, please"],
  ["thank U NASA", "thank you NASA"],
  ["GO 2 BED", "GO TO BED"],
  ["I want 2 go", "I want to go"],
  ["Gr8, KB204 is GR8 now", "Great, KB204 is great now"],
  ["im sure", "i'm sure"],
  ["we’d go but dont", "we’d go but don’t"],
  ["‘fine’, it's ok, dont", "‘fine’, it's ok, don't"],
])("%s -> %s", (input, expected) => {
  expect(normalizer.normalize(input)).toBe(expected);
});

test.each(["NFC", "NFD"])("offsets are those of the input, in %s", (form) => {
  const input = "😀 한글 été cafè \u0958 u".normalize(form);
  const { text, edits } = normalizer.analyze(input);
  expect(text.normalize()).toBe("😀 한글 été café \u0958 you".normalize());
  expect(edits.map(({ start, end }) => input.slice(start, end))).toEqual(["cafè".normalize(form), "u"]);
  expect(edits.map(({ original }) => original)).toEqual(["cafè".normalize(form), "u"]);
  expect(text.startsWith("😀 한글 été".normalize(form))).toBe(true);
});

test("a million combining marks are no obstacle", () => {
  expect(normalizer.normalize(`a${"\u0301\u0323".repeat(500_000)} u`).slice(-4)).toBe(" you");
});

test("a long text is styled like its sentences", () => {
  const text = "OMG IDK why. PLS HURRY 2 BED. U ready? thank U. ";
  expect(normalizer.normalize(text.repeat(2000))).toBe(normalizer.normalize(text).repeat(2000));
});
