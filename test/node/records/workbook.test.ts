import { readFileSync } from "node:fs";
import { buffer, text } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import { fromBufferPromise } from "yauzl";
import { ZipFile } from "yazl";
import { type FileOptions, normalizedPieces } from "../../../src/node/normalized-pieces.js";
import { readTexts } from "../../../src/node/records/read-texts.js";
import { dictionaryNormalizer } from "../../support/dictionary-normalizer.js";
import { collect, scratch } from "../../support/scratch.js";

const file = scratch();
const normalizer = await dictionaryNormalizer({ overrides: { n: "<&>", esc: "_x0041_" } });

const links = (...targets: string[][]) =>
  `<Relationships>${targets.map(([kind, to], id) => `<Relationship Id="r${id}" Type="a/${kind}" Target="${to}"/>`).join("")}</Relationships>`;
const sheetOf = (rows: string) => `<worksheet><sheetData>${rows}</sheetData></worksheet>`;
const inline = (value: string) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
const changed = (value: string) => inline(value).replace("<t>", '<t xml:space="preserve">');
const column = (...cells: string[]) =>
  sheetOf([inline("note"), ...cells].map((cell) => `<row>${cell}</row>`).join(""));

async function workbook(sheets: (string | Buffer)[], shared = "", compress = true): Promise<string> {
  const tabs = sheets.map((_, at) => `<sheet name="Tab ${at}" r:id="r${at}"/>`);
  const parts = {
    "_rels/.rels": links(["officeDocument", "/xl/book.xml"]),
    "xl/book.xml": `<workbook><sheets>${tabs.join("")}</sheets></workbook>`,
    "xl/_rels/book.xml.rels": links(...sheets.map((_, at) => ["worksheet", `${at}.xml`]), [
      "sharedStrings",
      "S.xml",
    ]),
    "xl/s.xml": `<sst>${shared}</sst>`,
    ...Object.fromEntries(sheets.map((xml, at) => [`xl/${at}.xml`, xml])),
  };
  const zip = new ZipFile();
  for (const [name, xml] of Object.entries(parts)) zip.addBuffer(Buffer.from(xml), name, { compress });
  zip.end();
  return file("book.xlsx", await buffer(zip.outputStream));
}

async function partsOf(bytes: Buffer): Promise<Record<string, string>> {
  const zip = await fromBufferPromise(bytes);
  const parts: Record<string, string> = {};
  for await (const entry of zip.eachEntry())
    parts[entry.fileName] = await text(await zip.openReadStreamPromise(entry));
  return parts;
}

async function run(path: string, options: FileOptions = {}): Promise<Record<string, string>> {
  const pieces = await collect(normalizedPieces(normalizer, [path], { column: "note", ...options }));
  return partsOf(Buffer.concat(pieces as Uint8Array[]));
}

test("changes the column's cells and no other byte, across chunks", async () => {
  const rows = (cell: string) =>
    Array(5000).fill(`${cell}<c t="s"><v>0</v></c><c><v>1.10</v></c>${inline("é😀")}`);
  const path = await workbook([column(...rows('<c t="s"><v>0</v></c>')), sheetOf("")], "<si><t>u</t></si>");
  const expected = { ...(await partsOf(readFileSync(path))), "xl/0.xml": column(...rows(changed("you"))) };
  expect(await run(path)).toEqual(expected);
});

test.each([
  ['<c t="str"><v>u</v></c>', changed("you")],
  [inline("n &amp; esc"), changed("&lt;&amp;&gt; &amp; _x005F_x0041_")],
  [inline("u_x000D_\r\n_x0007_ <![CDATA[<]]>"), changed("you&#13;\n_x0007_ &lt;")],
  [
    '<c t="inlineStr"><is><r><t>u p</t></r><r><rPr><b/></rPr><t>ls thx</t></r></is></c>',
    '<c t="inlineStr"><is><r><t xml:space="preserve">you please</t></r><r><rPr><b/></rPr><t xml:space="preserve"> thanks</t></r></is></c>',
  ],
  ['<c t="str"><f>A9</f><v>u</v></c>'],
  ["<c><v>2</v></c>"],
  ['<c t="s"/>'],
  [inline("=IF( u )")],
  [inline("u ".repeat(16_000))],
  ['<c t="inlineStr"><is><t>u</t><rPh sb="0" eb="1"><t>u</t></rPh></is></c>'],
])("writes cell %#", async (cell, expected = cell) => {
  expect((await run(await workbook([column(cell)])))["xl/0.xml"]).toBe(column(expected));
});

test("reads a very long attribute", async () => {
  const sheet = (cell: string) =>
    column(cell).replace("</worksheet>", `<a sqref="${"A1 ".repeat(70_000)}"/>$&`);
  expect((await run(await workbook([sheet(inline("u"))])))["xl/0.xml"]).toBe(sheet(changed("you")));
});

test.each([false, true])("writes a UTF-16 part as UTF-16, with swapped bytes: %s", async (swapped) => {
  const sheet = (cell: string) => {
    const bytes = Buffer.from(`\uFEFF<?xml version="1.0" encoding="UTF-16"?>${column(cell)}`, "utf16le");
    return swapped ? bytes.swap16() : bytes;
  };
  expect((await run(await workbook([sheet(inline("u ok"))])))["xl/0.xml"]).toBe(
    sheet(changed("you ok")).toString(),
  );
});

test("empties a shared string once no cell of any sheet uses it", async () => {
  const [first, second] = [0, 1].map((index) => `<c t="s"><v>${index}</v></c>`);
  const path = await workbook(
    [column(first, second), sheetOf(`<row>${second}</row>`)],
    "<si><t>u</t></si><si><t>r</t></si>",
  );
  expect((await run(path))["xl/s.xml"]).toBe("<sst><si><t/></si><si><t>r</t></si></sst>");
});

// A2 changes and A3 does not. The cells stand in C1 and below, and "?" marks each result that is to go.
test.each([
  ["<f>LEN($A$2)</f>?", '<f>A3&amp;"A2"&amp;LOG10(2)</f>', "<f>SUM(A:A)</f>?", "<f>SUM(3:3)</f>?"],
  ["<f>C2</f>?", "<f>C3</f>?", "<f>'Tab 0'!A1:B2</f>?", "<f>Other!A2+[1]Notes!A2</f>"],
  ['<f t="shared" si="0" ref="C1:C3">A1</f>', '<f t="shared" si="0"/>?', '<f t="shared" si="0"/>'],
  ['<f t="array" ref="C1:C2">A2:A3</f>?', "?", "<f>C2</f>?", "<f>INDIRECT(B1)</f>?"],
])("drops the results of the formulas that read a changed cell: %s", async (...cells) => {
  const sheet = (text: string, isAfter: boolean) => {
    const rows = cells.map((cell, at) => {
      const inner = cell.replace("?", "") + (isAfter && cell.endsWith("?") ? "" : "<v>1</v>");
      const start = `<c r="C${at + 1}"`;
      return `<row>${[inline("note"), text][at] ?? inline("ok")}${inner ? `${start}>${inner}</c>` : `${start}/>`}</row>`;
    });
    return sheetOf(rows.join(""));
  };
  const parts = await run(await workbook([sheet(inline("u"), false)]));
  expect(parts["xl/0.xml"]).toBe(sheet(changed("you"), true));
  expect(parts["xl/book.xml"]).toContain('</sheets><calcPr fullCalcOnLoad="1"/></workbook>');
});

test("writes with the sheet's prefix", async () => {
  const prefixed = (xml: string) => xml.replace(/<\/?/g, "$&x:");
  const shared = '<si><r><rPr><sz val="9"/></rPr><t>u</t></r></si>';
  const parts = await run(await workbook([prefixed(column('<c t="s"><v>0</v></c>'))], shared));
  const cell = '<c t="inlineStr"><is><r><rPr><sz val="9"/></rPr><t xml:space="preserve">you</t></r></is></c>';
  expect(parts["xl/0.xml"]).toBe(prefixed(column(cell)));
});

test("takes the first sheet with the column, or the one that is named", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const path = await workbook([
    sheetOf(`<row>${inline("id")}</row>`),
    column(inline("a")),
    column(inline("b")),
  ]);
  const textsOf = async (name: string) => (await collect(readTexts([path], { column: name }))).flat();
  expect(await textsOf("'tab 2'!note")).toEqual(["b"]);
  expect(warn).not.toHaveBeenCalled();
  expect(await textsOf("Note")).toEqual(["a"]);
  expect(warn.mock.calls[0][0]).toContain("--column 'Tab 2!Note'");
  await expect(textsOf("text")).rejects.toThrow('sheet "Tab 0", has no column "text"; its columns are "id"');
});

test.each([
  ["FORMAT", /document type/, [`<!DOCTYPE a [<!ENTITY b "c">]>${column()}`]],
  ["FORMAT", /is not XML/, [column(...Array(5000).fill(inline("u"))).slice(0, -5)]],
  ["FORMAT", /nested too deeply/, ["<a>".repeat(1000)]],
  ["FORMAT", /shared string of a cell is missing/, [column('<c t="s"><v>1</v></c>')]],
  ["LIMIT", /unpacks to more/, [column(), " ".repeat(33_000_000)]],
  ["LIMIT", /holds more than/, [column(...Array(2000).fill('<c t="s"><v>0</v></c>'))]],
])("refuses with %s: %s", async (code, message, sheets) => {
  const path = await workbook(sheets, `<si><t>${"x".repeat(30_000)}</t></si>`);
  await expect(run(path)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

test("refuses a changed byte, a size that lies, and what is no workbook", async () => {
  const stored = readFileSync(await workbook([column(inline("sound"))], "", false), "latin1");
  const flipped = Buffer.from(stored.replace("sound", "found"), "latin1");
  await expect(run(file("flipped.xlsx", flipped))).rejects.toThrow(/checksum/);

  const lying = readFileSync(await workbook([column(inline("x".repeat(100_000)))]));
  lying.writeUInt32LE(1000, lying.lastIndexOf("PK\x01\x02") + 24);
  await expect(run(file("lying.xlsx", lying))).rejects.toThrow(/damaged workbook: too many bytes/);
  await expect(run(file("table.xlsx", "note\nu\n"))).rejects.toThrow(/not an \.xlsx workbook/);
});
