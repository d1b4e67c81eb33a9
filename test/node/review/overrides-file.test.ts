import Papa from "papaparse";
import { expect, it, vi } from "vitest";
import { formatOverrides, parseOverrides } from "../../../assets/review/overrides-file.js";
import { readAnswers, readOverrides } from "../../../src/node/files/lists.js";
import { scratch } from "../../support/scratch.js";

vi.stubGlobal("Papa", Papa);
const file = scratch();

it("writes what Longhand reads, and reads it back", async () => {
  const single = { in: '"', "l/h": 'left "hand", port; L', or: "a | b", rn: "RN", tab: "tab" };
  const several = { blk: ["black", "block"], ft: ["ft", '"feet"'] };
  const answers = [
    ...Object.entries(single).map(([word, each]) => [word, [each]]),
    ...Object.entries(several),
  ];
  const text = formatOverrides(answers);
  expect(text).toMatch(/^original\treplacement\treadings\n.*\nblk\t\tblack \| block\n/s);
  const path = file("overrides.tsv", text);
  expect(Object.fromEntries(await readOverrides(path))).toEqual(single);
  const { choices } = await readAnswers(path);
  const readings = [...choices].map(([form, senses]) => [form, senses.map(({ text }) => text)]);
  expect(Object.fromEntries(readings)).toEqual(several);
  expect([...parseOverrides(text)]).toEqual(answers);
});

it.each([
  ["two columns", "original\treplacement\ncx\tclient\n\ncx\tcustomer\nTAB\tTAB\n"],
  ["a spreadsheet's commas", 'Replacement,Original,Note\r\n"customer",CX,"a, b"\r\ntab,tab,\r\n,,\r\n'],
  ["semicolons, and a line added elsewhere", "original;replacement;readings\r\ncx;customer;\r\ntab;tab\n"],
])("reads %s", (_, text) => {
  expect(Object.fromEntries(parseOverrides(text))).toEqual({ cx: ["customer"], tab: ["tab"] });
});

it.each([
  ["", /first line/],
  ["id,note\n1,cx called", /first line/],
  ["original\treplacement\n\ncx\t\n", /line 3 needs/],
  ["original,replacement\ncx,customer, client", /line 2 has too many/],
  ['original\treplacement\ncx\t"customer\nlh\tleft', /line 2 has a stray quote/],
  ["original\treplacement\ncaf\ufffd\tcafe", /UTF-8/],
])("refuses %j", (text, message) => {
  expect(() => parseOverrides(text)).toThrow(message);
});
