// Workbooks with tables, filters and formulas, written as Excel writes them and read by two other programs.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { normalizeFiles } from "../../../src/node/normalize-files.js";
import { dictionaryNormalizer } from "../../support/dictionary-normalizer.js";
import { pythonWith } from "../../support/python.js";
import { scratch } from "../../support/scratch.js";

const file = scratch();
const python = pythonWith("openpyxl", "xlsxwriter");
const hasOffice = spawnSync("soffice", ["--version"]).status === 0;
if (!hasOffice) console.warn("Skipping the test that needs LibreOffice.");
const normalizer = await dictionaryNormalizer({ overrides: { smith: "someone" } });
const runPython = (program: string, path: string) =>
  execFileSync(python as string, ["-c", program, path], { encoding: "utf8" });

const WRITE = `
import sys, xlsxwriter
def add_table(sheet, top, name):
    sheet.add_table(top, 0, top + 3, 1, {"name": name, "data": [["ask smith", 1], ["fine", 2]], "total_row": True,
        "columns": [{"header": "note" if top == 0 else "thx", "total_string": "thx"}, {"header": "id"}]})
with xlsxwriter.Workbook(sys.argv[1]) as book:
    sheet = book.add_worksheet("Table")
    add_table(sheet, 0, "First")
    add_table(sheet, 5, "Second")
    sheet.write_dynamic_array_formula("A11:A12", '={"thx";"pls"}', None, "thx")
    sheet.write("A12", "pls")
    sheet.write_blank("C2", None, book.add_format({"bold": True}))
    sheet.write("E2", "aside")
    sheet.set_column("A:A", 40)
    sheet.set_column("C:D", None, None, {"hidden": True})
    book.define_name("Top", "=Table!$A$2")
    sheet.write_row("A14", ["=UPPER(A2)"])
    for cell, formula, value in [("A14", "=UPPER(A2)", "ASK SMITH"), ("B14", "=LEN(Top)", 9), ("C14", "=SUM(First[id])", 3),
            ("D14", '=COUNTIF(First[note],"*someone")', 7), ("E14", "=B14+1", 10)]:
        sheet.write_formula(cell, formula, None, value)
    for name in ["Filter", "Tight"]:
        sheet = book.add_worksheet(name)
        sheet.write_row("A1", ["note", "id", "more"])
        sheet.write_row("A2", ["thx", 1, "x"])
    sheet.add_table("A1:B2", {"name": "Third", "columns": [{"header": "note"}, {"header": "id"}]})
    book.get_worksheet_by_name("Filter").autofilter("A1:C2")
    book.get_worksheet_by_name("Filter").set_column("D:XFD", None, None, {"hidden": True})
`;
const READ = `
import json, sys, openpyxl, zipfile
archive = zipfile.ZipFile(sys.argv[1])
print(json.dumps({"xml": "".join(archive.read(name).decode() for name in archive.namelist()), **{sheet.title: {
    "cells": {cell.coordinate: cell.value for row in sheet for cell in row if cell.value is not None},
    "tables": {table.name: [table.ref, table.autoFilter.ref, *table.column_names] for table in sheet.tables.values()},
    "filter": sheet.auto_filter.ref,
    "columns": [[each.min, each.max, each.hidden, int(each.width)] for each in sheet.column_dimensions.values()],
} for sheet in openpyxl.load_workbook(sys.argv[1], data_only=True)}}))
`;

describe.skipIf(!python)("a workbook with tables", () => {
  const input = file("in.xlsx");
  beforeAll(() => void runPython(WRITE, input));
  async function normalized(column: string, suffix?: string) {
    await normalizeFiles(normalizer, { input, column, suffix, out: file("out.xlsx") });
    return JSON.parse(runPython(READ, file("out.xlsx")));
  }

  test("keeps its headers, totals and spilt cells, and nothing of a replaced name", async () => {
    const { Table, xml } = await normalized("Table!note");
    expect(Table.cells).toMatchObject({
      A2: "ask someone",
      A4: "thx",
      A6: "thx",
      A7: "ask someone",
      A9: "thx",
      A11: "thx",
      A12: "pls",
      C14: 3,
    });
    expect(xml).not.toMatch(/smith/i);
  });

  test.skipIf(!hasOffice)("has its formulas recalculated by LibreOffice", async () => {
    await normalized("Table!note");
    const profile = `-env:UserInstallation=${pathToFileURL(file("profile"))}`;
    execFileSync("soffice", [profile, "--convert-to", "csv", "out.xlsx"], {
      cwd: file("."),
      stdio: "ignore",
    });
    expect(readFileSync(file("out.csv"), "utf8")).toContain("\nASK SOMEONE,11,3,1,12\n");
  });

  test("takes the column of --suffix into the table, and shows it", async () => {
    const { Table } = await normalized("Table!note", "_clean");
    expect(Table.tables).toEqual({
      First: ["A1:C4", "A1:C3", "note", "id", "note_clean"],
      Second: ["A6:B9", "A6:B8", "thx", "id"],
    });
    expect(Table.cells).toMatchObject({
      A2: "ask smith",
      C1: "note_clean",
      C2: "ask someone",
      C3: "fine",
      E2: "aside",
    });
    expect(Table.columns).toEqual([
      [1, 1, false, 40],
      [3, 3, false, 40],
      [4, 4, true, 0],
    ]);
  });

  test("takes it into a filter", async () => {
    const { Filter, xml } = await normalized("Filter!note", "_clean");
    expect(Filter).toMatchObject({
      filter: "A1:D2",
      cells: { D1: "note_clean", D2: "thanks" },
      columns: [
        [4, 4, false, 20],
        [5, 16384, true, 0],
      ],
    });
    expect(xml).toContain("Filter!$A$1:$D$2");
  });

  test("says what to do where a table cannot grow", async () => {
    await expect(normalized("Tight!note", "_clean")).rejects.toThrow(/"Third".*insert an empty column at C/);
  });
});
