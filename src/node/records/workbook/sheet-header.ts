import { warnOfFile } from "../../files/file-errors.js";
import { looseName } from "../block.js";
import {
  chosenPlaces,
  HEADER_ROWS,
  headerRowOf,
  likeliestHeader,
  missingColumnError,
} from "../header-row.js";
import type { Sheet, Workbook } from "./workbook.js";

export interface SheetHeader {
  sheet: Sheet;
  /** The file and the sheet, for messages. */
  title: string;
  /** The row's number. */
  row: number;
  names: string[];
  /** The chosen columns, from left to right. */
  chosen: number[];
}

type NamedRow = Pick<SheetHeader, "row" | "names">;

async function firstRows(workbook: Workbook, sheet: Sheet): Promise<NamedRow[]> {
  const found: NamedRow[] = [];
  for await (const { rows } of workbook.stretches(sheet)) {
    for (const { number, cells } of rows) {
      // A sheet leaves out its blank rows, but they set a title apart.
      if (number > (found.at(-1)?.row ?? number) + 1) found.push({ row: number - 1, names: [] });
      const names: string[] = [];
      for (const cell of cells) names[cell.column] = workbook.labelOf(cell);
      if (found.push({ row: number, names: Array.from(names, (name) => name ?? "") }) >= HEADER_ROWS)
        return found;
    }
  }
  return found;
}

/** A column's own name, if it is written with that of `sheet` in front as in a formula: Notes!text. */
function withoutSheet({ name }: Sheet, column: string): string | undefined {
  const [, sheet, rest] = /^'?(.+?)'?!(.+)$/.exec(column) ?? [];
  return sheet !== undefined && looseName(sheet) === looseName(name) ? rest : undefined;
}

/** The first sheet that has all of `columns`, and its header. */
export async function findSheetHeader(workbook: Workbook, columns: readonly string[]): Promise<SheetHeader> {
  const { path } = workbook.archive;
  const named = workbook.sheets.filter((sheet) => columns.some((column) => withoutSheet(sheet, column)));
  let header: SheetHeader | undefined;
  let missing: Error | undefined;
  for (const sheet of named.length > 0 ? named : workbook.sheets) {
    const wanted = columns.map((column) => withoutSheet(sheet, column) ?? column);
    const rows = await firstRows(workbook, sheet);
    const names = rows.map((row) => row.names);
    const found = rows[headerRowOf(names, wanted)];
    const title = `${path}, sheet "${sheet.name}",`;
    if (!found) {
      if (rows.length > 0) missing ??= missingColumnError(title, names[likeliestHeader(names)], wanted);
    } else if (header) {
      const advice = `to choose it, use --column '${sheet.name}!${wanted[0]}'`;
      warnOfFile(path, `sheet "${sheet.name}": passed over, though it has the column too; ${advice}`);
    } else header = { sheet, title, ...found, chosen: chosenPlaces(title, found.names, wanted) };
  }
  if (header) return header;
  throw missing ?? missingColumnError(path, [], columns);
}
