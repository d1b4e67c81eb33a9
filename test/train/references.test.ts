import { afterEach, expect, test, vi } from "vitest";
import { readAcronyms, readMisspellings, readPhrases } from "../../src/node/train/references.js";
import { scratch } from "../support/scratch.js";

const file = scratch();
const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
afterEach(() => warn.mockClear());

test.each([
  "idk\tI don't know\nbrb\tbe right back (soon)\n",
  "\uFEFFIDK\tI don’t know\r\n\t\r\nBRB\tBe right back!\r\n",
  "idk;I don't know\nbrb;be right back\n",
  'idk,I don\'t know\nbrb,"be right, back"\n',
  "Our acronyms\t\n\nAcronym\tPhrase\nidk\tI don't know\nbrb\tbe right back\n",
  "acronym,phrase,remarks\nidk,I don't know,common\nbrb,be right back,\n",
  "phrase,acronym\nI don't know,idk\nbe right back,brb\n",
])("reads the acronyms of %j", async (text) => {
  expect(await readAcronyms(file("acronyms.txt", text))).toEqual([
    ["idk", "i don't know"],
    ["brb", "be right back"],
  ]);
});

test("acronyms with a phrase missing are refused, and swapped ones draw a warning", async () => {
  await expect(readAcronyms(file("gap.tsv", "brb\tbe right back\nidk\t\n"))).rejects.toThrow(/line 2/);
  await readAcronyms(file("swapped.tsv", "be right back\tbrb\n"));
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("swapped"), "LonghandWarning");
});

test.each([
  "wich\twhich,witch\nteh\tthe\n",
  "wich;which, witch\nteh;the\n",
  'Correction,Misspelling\n"which,witch",wich\nthe,teh\n',
])("reads the misspellings of %j", async (text) => {
  expect(await readMisspellings(file("typos.txt", text))).toEqual([
    { noisy: "wich", canonical: "which", count: 0.5 },
    { noisy: "wich", canonical: "witch", count: 0.5 },
    { noisy: "teh", canonical: "the", count: 1 },
  ]);
});

test.each(["well, you know\nI don't know\n", 'Phrase,\r\n"Well, you know",\r\n,\r\nI don’t know,\r\n'])(
  "reads the phrases of %j",
  async (text) => {
    expect(await readPhrases(file("phrases.txt", text))).toEqual(["well you know", "i don't know"]);
    expect(warn).not.toHaveBeenCalled();
  },
);

test.each(["\t", ",", ";"])("a table of phrases with %j draws a warning", async (separator) => {
  await readPhrases(file("table.txt", `\nbrb${separator}be right back\nty${separator}thank you\n`));
  expect(warn).toHaveBeenCalledWith(expect.stringMatching(/line 2: .*table/), "LonghandWarning");
});
