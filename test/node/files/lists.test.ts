import { afterEach, describe, expect, test, vi } from "vitest";
import { readAnswers, readKeepList, readPairs, readWordList } from "../../../src/node/files/lists.js";
import { readGold } from "../../../src/node/read-gold.js";
import { readMisspellings } from "../../../src/node/train/references.js";
import { scratch } from "../../support/scratch.js";

const readOverrides = async (path) => (await readAnswers(path)).overrides;
const file = scratch();
const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
afterEach(() => warn.mockClear());

describe("lists", () => {
  test("passes over a title above a word list's header, but never an entry", async () => {
    expect(await readWordList(file("words.csv", "Our words\nword,count\napple,3\npear,2\n"))).toEqual([
      "apple",
      "pear",
    ]);
    expect([...(await readOverrides(file("late.csv", "cx,customer\nfrom,to\n"))).keys()]).toEqual([
      "cx",
      "from",
    ]);
  });

  test("reads a keep list and gold within a fence", async () => {
    expect(await readKeepList(file("keep.txt", "```\nidk\n```\n"))).toEqual(["idk"]);
    const gold = await readGold(file("gold.jsonl", '```jsonl\n{"input":"c u","expected":"see you"}\n```\n'));
    expect(gold).toMatchObject([{ input: ["c", "u"], output: ["see", "you"] }]);
  });

  test.each([
    "cx\tcustomer\ndont\tdon't\n",
    "\uFEFFOriginal\tReplacement\r\n\r\nCx\tcustomer\r\ndont\tdon’t \r\n",
    'Our shorthand;\n;\noriginal;replacement\n"cx";"customer"\ndont;don\'t\n',
    "replacement,original,note\ncustomer,cx,checked\ndon't,dont,\n",
    "Full form,Abbreviation\ncustomer,cx\ndon't,dont\n",
    "stands_for;short_form\ncustomer;cx\ndon't;dont\n",
    "In words,Abbreviation\ncustomer,cx\ndon't,dont\n",
    "Abbreviations,In words\ncx,customer\ndont,don't\n",
    "word,description,replacement\ncx,who buys,customer\ndont,,don't\n",
    "Exported:,2024-01-02\nOwner,Support\noriginal,replacement\ncx,customer\ndont,don't\n",
    "```csv\noriginal,replacement\ncx,customer\ndont,don't\n```\n",
    '```json\n{"cx":"customer","dont":"don\'t"}\n```\n',
    "sep=;\ncx;customer\ndont;don't\n",
    '{"cx":"customer","dont":"don\'t"}',
    '{\n  "cx": "customer",\n  "dont": "don\'t"\n}\n',
    '[["cx","customer"],["dont","don\'t"]]',
    '[{"to":"customer","from":"cx"},{"from":"dont","to":"don\'t"}]',
  ])("reads the overrides and pairs of %j", async (text) => {
    const path = file("overrides.txt", text);
    expect(Object.fromEntries(await readOverrides(path))).toEqual({ cx: "customer", dont: "don't" });
    expect(await readPairs(path)).toEqual([
      { noisy: "cx", canonical: "customer", count: 1 },
      { noisy: "dont", canonical: "don't", count: 1 },
    ]);
  });

  test("an override equal to its original keeps it, in any case", async () => {
    const overrides = await readOverrides(file("keep.tsv", "AC\tAC\nnyc\tNYC\n__proto__\tx\n"));
    expect([...overrides].join(" ")).toBe("AC,AC nyc,NYC __proto__,x");
  });

  test.each([
    ["cx,customer; client", "cx", "customer; client"],
    ["cx, customer; client", "cx", "customer; client"],
    ['cx,"customer;client"', "cx", "customer;client"],
    ["ty;well, thanks", "ty", "well, thanks"],
    ["ty; well, thanks", "ty", "well, thanks"],
    ["ok, thx;okay thanks", "ok, thx", "okay thanks"],
    ["1,000;1k", "1,000", "1k"],
    ["y/n,yes|no", "y/n", "yes|no"],
  ])("finds the separator of the single row %j", async (text, original, replacement) => {
    expect([...(await readOverrides(file("row.txt", text)))]).toEqual([[original, replacement]]);
  });

  test.each([
    "Code,Description",
    "Old,New",
    "Key,Value",
    "Word,Should be",
    "old,new",
    "KEY,VALUE",
    "Kürzel,Bedeutung",
    "forma,significado",
    "Column1,Column2",
    "0,1",
    "text,text_clean",
    "Incorrect,Correct",
    "src,dst",
    "ID,Name",
    "Our list\nOld word,New word",
  ])("takes %j for a header, and says so", async (header) => {
    const path = file("headed.csv", `${header}\ncx,customer\n`);
    expect([...(await readOverrides(path))]).toEqual([["cx", "customer"]]);
    expect(warn.mock.calls).toEqual([
      [expect.stringMatching(/line \d: .* taken for a header/), "LonghandWarning"],
    ]);
    expect(await readPairs(path)).toEqual([{ noisy: "cx", canonical: "customer", count: 1 }]);
  });

  test("one known name places both columns, and three unknown ones are refused", async () => {
    expect([...(await readOverrides(file("o.csv", "Meaning,Code\ncustomer,cx\n")))]).toEqual([
      ["cx", "customer"],
    ]);
    await expect(readOverrides(file("o.csv", "Row,Code,Text\n1,cx,customer\n"))).rejects.toThrow(
      /line 1: cannot tell which/,
    );
  });

  test.each([
    ['[{"code":"cx","text":"customer"}]', "cx,customer"],
    ['{"word":"replacement","old":"new"}', "word,replacement old,new"],
    ["mate,friend", "mate,friend"],
  ])("there is no doubt about the header of %j", async (text, entries) => {
    expect([...(await readOverrides(file("o.txt", text)))].join(" ")).toBe(entries);
    expect(warn).not.toHaveBeenCalled();
  });

  test.each([
    "abbr,abbreviation",
    "frm,from",
    "term,terminal",
    "acronym,acronym",
    "u,you",
    "2,to",
    "gr8,great",
    "c/o,change out",
    "cuz,because",
    "gonna,going to",
    "idk,i don't know",
    "colour,color",
    "affect,effect",
    "air con,air conditioner",
    "acetaminophen,Tylenol",
    "RH,Right hand",
    "IT,Information technology",
    "tb,también",
  ])("the first row %j is no header", async (row) => {
    const overrides = await readOverrides(file("first.csv", `${row}\ncx,customer\n`));
    expect([...overrides].join(" ")).toBe(`${row} cx,customer`);
    expect(warn).not.toHaveBeenCalled();
  });

  test.each(["\t", ",", ";"])("rows with readings are choices, not overrides, with %j", async (separator) => {
    const rows = [
      "original§replacement§readings",
      "blk§black",
      "BLK§§black | block|black",
      "St§street§St | Saint",
      "wh§§white | wheel",
      "wh§warehouse§",
    ];
    const path = file("choices.txt", rows.join("\n").replaceAll("§", separator));
    expect(Object.fromEntries(await readOverrides(path))).toEqual({ wh: "warehouse" });
    expect(Object.fromEntries((await readAnswers(path)).choices)).toEqual({
      blk: ["black", "block"].map((text) => ({ text, share: 0.5 })),
      st: ["st", "Saint"].map((text) => ({ text, share: 0.5 })),
    });
  });

  test.each([
    ["at the moment 0.75 | atm", { "at the moment": 0.75, atm: 0.25 }],
    ["at the moment 75% | ATM 25 %", { "at the moment": 0.75, atm: 0.25 }],
    ["a 0,5 | b | c", { a: 0.5, b: 0.25, c: 0.25 }],
    ["a .125 | b 0.375", { a: 0.25, b: 0.75 }],
    ["type 1 | web 2.0", { "type 1": 0.5, "web 2.0": 0.5 }],
    ["a 0.0 | b", { b: 1 }],
  ])("reads the shares of %j, in a file with no replacement column", async (cell, shares) => {
    const path = file("glossary.tsv", `original\treadings\tnote\nATM\t${cell}\tcash or time\n`);
    const senses = (await readAnswers(path)).choices.get("atm");
    expect(Object.fromEntries(senses.map(({ text, share }) => [text, share]))).toEqual(shares);
  });

  test.each([
    ["customer,cx\nright hand,RH\nthru,through\n", 1],
    ["original,replacement\ncustomer,cx\nright hand,RH\n", 0],
    ["colour,color\nacetaminophen,Tylenol\nsooooo,so\n", 0],
  ])("%j is read as written, with %i warnings of swapped columns", async (text, warnings) => {
    const [original, replacement] = text.split("\n").at(-2).split(",");
    expect((await readOverrides(file("swapped.csv", text))).get(original)).toBe(replacement);
    expect(warn.mock.calls.filter(([message]) => /line 1: .*swapped/.test(message)).length).toBe(warnings);
  });

  test("takes a count as pandas writes it, but no point that may part thousands", async () => {
    expect((await readPairs(file("p.csv", "u,you,1200.0\n")))[0].count).toBe(1200);
    await expect(readPairs(file("p.csv", "u,you,1.000\n"))).rejects.toThrow("expected a count");
  });

  test("quotes and the normal form do not matter in misspellings or gold", async () => {
    expect(await readMisspellings(file("typos.tsv", '"caffe"\t"cafe\u0301"\n'))).toEqual([
      { noisy: "caffe", canonical: "café", count: 1 },
    ]);
    expect(await readGold(file("gold.norm", "caf\tcafe\u0301\n"))).toEqual([
      { input: ["caf"], output: ["café"] },
    ]);
  });

  test("names the line of a bad row", async () => {
    await expect(readOverrides(file("o.tsv", "Our list\nu\tyou\n"))).rejects.toThrow(/line 1: .* a title/);
    await expect(readPairs(file("p.tsv", "u\tyou\t3\nr\tare\tmany\n"))).rejects.toThrow(
      /line 2: expected a count/,
    );
    await expect(readOverrides(file("o.tsv", "u\tyou\n\ncx\n"))).rejects.toThrow(/line 3: expected 2/);
    await expect(readOverrides(file("o.csv", "u,you\nty,well, thanks\n"))).rejects.toThrow(
      /line 2: too many/,
    );
    await expect(readOverrides(file("o.json", '{"u":"you",}'))).rejects.toThrow(/not valid JSON/);
    await expect(readOverrides(file("o.json", '{"all":{"u":"you"}}'))).rejects.toThrow(/nested JSON/);
    await expect(readKeepList(file("k.txt", "ok\n/(/\n"))).rejects.toThrow(/line 2: Invalid regular/);
  });

  test("tidies words, and leaves patterns as they are", async () => {
    const text = "\uFEFFOslo\r\n\r\n can’t\r\ncafe\u0301\r\n";
    expect(await readWordList(file("words.txt", text))).toEqual(["Oslo", "can't", "café"]);
    expect(await readKeepList(file("keep.txt", "it’s\n/a  ’/i\n"))).toEqual(["it's", "/a  ’/i"]);
  });
});

describe("keep lists", () => {
  test.each([
    "pls,\nthx,\n",
    "pls,\nthx",
    "pls;;\r\nthx;;\r\n;;\r\n",
    '"pls"\n"thx"\n',
    "pls\tthey asked\nthx\n",
    'pls,"polite, and short"\nthx,brand\n',
    "pls,12\nthx,2\n",
    "pls, thx",
    '"pls", "thx"',
    "pls\tthx",
    ",word,why\n0,pls,short\n1,thx,brand\n",
    "word, why\npls, they asked\nthx, our brand\n",
    "word,why\npls,they\tasked\nthx,our brand\n",
    "sep=;\npls;\nthx;",
    '["pls", "thx"]',
  ])("reads the words of %j", async (text) => {
    expect(await readKeepList(file("keep.txt", text))).toEqual(["pls", "thx"]);
    expect(warn).not.toHaveBeenCalled();
  });

  test.each([
    ["tl;dr\npls\n1,000\n", ["tl;dr", "pls", "1,000"]],
    ["1,000", ["1,000"]],
    ['5" nail\n/a{1,2}/\n/x;\ty/i\n', ['5" nail', "/a{1,2}/", "/x;\ty/i"]],
    ['/a{1,2}/,\n"/b,c/",\n/d/\twhy\n"ok, thx",\n', ["/a{1,2}/", "/b,c/", "/d/", "ok, thx"]],
  ])("leaves the phrases and patterns of %j whole", async (text, entries) => {
    expect(await readKeepList(file("keep.txt", text))).toEqual(entries);
    expect(warn).not.toHaveBeenCalled();
  });

  test.each([
    "Our list\nword,why\npls,asked\nthx,brand\n",
    "Our list;;\n;;\nid;why;word\na;asked;pls\nb;brand;thx\n",
    "Our list\t\nteam\tword\nsales\tpls\ncare\tthx\n",
  ])("finds the column below the title of %j", async (text) => {
    expect(await readKeepList(file("keep.csv", text))).toEqual(["Our list", "pls", "thx"]);
  });

  test("keeps a phrase with a comma, and says that it is not a list", async () => {
    expect(await readKeepList(file("keep.txt", "brb\nok, thx\n"))).toEqual(["brb", "ok, thx"]);
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/line 2: .* one phrase/), "LonghandWarning"]]);
  });
});
