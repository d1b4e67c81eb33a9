import Papa from "papaparse";
import { expect, it, vi } from "vitest";
import { formatOverrides } from "../../../assets/review/overrides-file.js";
import { readAnswers } from "../../../src/node/files/lists.js";
import { scratch } from "../../support/scratch.js";

vi.stubGlobal("Papa", Papa);
const file = scratch();

it("writes what Longhand reads", async () => {
  const single = { in: '"', "l/h": 'left "hand", port; L', or: "a | b", rn: "RN", tab: "tab", qm: "?" };
  const several = { blk: ["black", "block"], ft: ["ft", '"feet"'] };
  const text = formatOverrides([
    ...Object.entries(single).map(([word, each]) => [word, [each]]),
    ...Object.entries(several),
    ["gone", []],
  ]);
  expect(text).toMatch(/^original\treplacement\treadings\n.*\nblk\t\tblack \| block\n/s);
  const { overrides, choices, cleared } = await readAnswers(file("overrides.tsv", text));
  expect(Object.fromEntries(overrides)).toEqual(single);
  const readings = [...choices].map(([form, senses]) => [form, senses.map(({ text }) => text)]);
  expect([Object.fromEntries(readings), [...cleared]]).toEqual([several, ["gone"]]);
});

it("lets a question mark take back the rows above it, and not those below", async () => {
  const text = "original,replacement,readings\ncx,client,\ncx,,?\nlh,,?\nlh,left,\n";
  const { overrides, choices } = await readAnswers(file("overrides.csv", text));
  expect([...overrides, ...choices]).toEqual([["lh", "left"]]);
});
