import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { longhand } from "../../support/processes.js";
import { pythonWith } from "../../support/python.js";
import { scratch } from "../../support/scratch.js";

const file = scratch();
const python = pythonWith("openpyxl", "xlsxwriter");
const runPython = (program: string, path: string) =>
  execFileSync(python as string, ["-c", program, path], { encoding: "utf8" });

// XlsxWriter writes as Excel does, with shared and rich strings.
const WRITE = `
import sys, xlsxwriter
with xlsxwriter.Workbook(sys.argv[1]) as book:
    bold, date = book.add_format({"bold": True}), book.add_format({"num_format": "yyyy-mm-dd"})
    book.add_worksheet("Cover").write("A1", "thx")
    sheet = book.add_worksheet("Notes")
    sheet.merge_range("A1:D1", "Our notes", bold)
    sheet.write_row("A3", ["id", "note", "other"], bold)
    sheet.write_row("A4", [1, "thx", "thx"], bold)
    sheet.write("A5", 45000, date)
    sheet.write_rich_string("B5", " pls ", bold, "call <me>")
    sheet.write_formula("B6", '=C4&" thx"', None, "thx thx")
    sheet.write_row("B7", [2, "=LEN(B4)"])
    for row in range(7, 300):
        sheet.write(row, 1, "please call the customer about the order")
`;
// Its streaming reader looks no further than a sheet's declared extent.
const READ = `
import json, sys, openpyxl
book = openpyxl.load_workbook(sys.argv[1], read_only=True)
print(json.dumps({
    f"{sheet.title}!{cell.coordinate}": [cell.value, cell.font.b, cell.number_format]
    for sheet in book for row in sheet.iter_rows(max_row=7) for cell in row if cell.value is not None
}, default=str))
`;

describe.skipIf(!python)("a workbook, as openpyxl reads it", () => {
  const source = [file("notes.xlsx"), "--column", "note"];
  const cellsOf = (path: string) => JSON.parse(runPython(READ, path));
  beforeAll(() => void runPython(WRITE, source[0]));

  test("has only the column's text changed, when replaced in place", () => {
    const path = file("copy.xlsx", readFileSync(source[0]));
    expect(longhand([path, "--column", "note", "--out", path])).toMatchObject({ status: 0, stderr: "" });
    expect(cellsOf(path)).toEqual({
      ...cellsOf(source[0]),
      "Notes!B4": ["thanks", true, "General"],
      "Notes!B5": [" please call <me>", false, "General"],
    });
  });

  test("gains a column after the last with --suffix", () => {
    expect(longhand([...source, "--suffix", "_clean", "--out", file("wide.xlsx")]).status).toBe(0);
    expect(cellsOf(file("wide.xlsx"))).toEqual({
      ...cellsOf(source[0]),
      "Notes!E3": ["note_clean", true, "General"],
      "Notes!E4": ["thanks", true, "General"],
      "Notes!E5": [" please call <me>", false, "General"],
      "Notes!E6": ["thx thx", false, "General"],
      "Notes!E7": [2, false, "General"],
    });
  });

  test("is read by --json, train and review", () => {
    const [first] = longhand([...source, "--json"]).stdout.split("\n");
    expect(JSON.parse(first)).toMatchObject({ line: 4, name: "note", text: "thanks" });
    const trained = longhand(["train", ...source, "--base", "builtin", "--out", file("notes.lh")]);
    expect(trained.status, trained.stderr).toBe(0);
    expect(longhand(["review", "builtin", ...source, "--out", "-"]).stdout).toContain("pls");
  });
});
