import { cellRange, columnName, columnOf, MAX_COLUMNS, MAX_ROWS, type Range, rangeOf } from "./ranges.js";
import type { Table } from "./tables.js";

/** A range in a sheet, which is named in lower case. Without a name it is that range of every sheet. */
export interface SheetRange extends Range {
  sheet?: string;
}

export interface Names {
  /** The formulas of each defined name, in lower case. Each sheet may define its own. */
  defined: ReadonlyMap<string, readonly string[]>;
  tables: ReadonlyMap<string, Table & { sheet: string }>;
}

/** Where a formula stands, and how far that is from where its text was written, if it is shared. */
export interface Origin {
  sheet: string;
  row: number;
  shift?: { columns: number; rows: number };
}

const CELL = String.raw`\$?[A-Z]{1,3}\$?\d+`;
const AREA = String.raw`${CELL}(?::${CELL})?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d+:\$?\d+`;
const NAME = String.raw`[\p{L}\p{N}_.\\]+`;
/** A text, or else: a sheet, and then an area, or a name with the brackets of a table or a call. */
const OPERAND = new RegExp(
  String.raw`"[^"]*"|(?:('(?:[^']|'')+'|(?:\[\d+\])?${NAME}(?::(?!${CELL})${NAME})?)!)?(?:(${AREA})(?![\p{L}\p{N}_.(\[!])|(${NAME})(\(|\[(?:'.|[^[\]']|\[(?:'.|[^[\]'])*\])*\])?)`,
  "giu",
);
/** These work out what they read as they run. */
const READS_ANYTHING = /^(indirect|offset)$/;
const EVERYTHING: SheetRange = { left: 0, top: 1, right: MAX_COLUMNS - 1, bottom: MAX_ROWS };

function shifted(area: string, { columns, rows }: NonNullable<Origin["shift"]>): string {
  return area.replace(/\$?([A-Z]+|\d+)/gi, (part) => {
    if (part.startsWith("$")) return part;
    return /\d/.test(part) ? String(Number(part) + rows) : columnName(Math.max(0, columnOf(part) + columns));
  });
}

/** The cells of a reference such as Notes[[#This Row],[text]]. */
function tableRange(table: Table & { sheet: string }, brackets: string, row: number): SheetRange {
  const parts = Array.from(brackets.matchAll(/\[((?:'.|[^[\]'])*)\]/g), ([, part]) =>
    part.replace(/'(.)/g, "$1").toLowerCase(),
  );
  const columns = table.columns.flatMap((name, at) =>
    parts.includes(name.toLowerCase()) ? [table.range.left + at] : [],
  );
  return {
    ...table.range,
    ...(parts.includes("#this row") && cellRange(0, row)),
    left: columns[0] ?? table.range.left,
    right: columns.at(-1) ?? table.range.right,
    sheet: table.sheet,
  };
}

/** What a formula reads, or more. `seen` holds the definitions of names that have been followed. */
export function rangesReadBy(
  formula: string,
  origin: Origin,
  names: Names,
  seen = new Set<string>(),
): SheetRange[] {
  return Array.from(formula.matchAll(OPERAND)).flatMap(
    ([, prefix, area, written = "", after = ""]): SheetRange[] => {
      const sheet = prefix?.replace(/^'|'$/g, "").replaceAll("''", "'").toLowerCase() ?? origin.sheet;
      if (area) {
        const range = rangeOf(origin.shift ? shifted(area, origin.shift) : area);
        // In a defined name, a part without "$" moves with the cell that uses the name.
        const moves = seen.has(formula) && /(^|:)[^$]|[A-Z]\d/i.test(area);
        return [{ ...(moves ? EVERYTHING : range), sheet: sheet.includes(":") ? undefined : sheet }];
      }
      const name = written.toLowerCase();
      if (after === "(" && READS_ANYTHING.test(name)) return [EVERYTHING];
      const table = names.tables.get(name);
      if (table) return [tableRange(table, after, origin.row)];
      return (names.defined.get(name) ?? []).flatMap((definition) =>
        seen.has(definition)
          ? []
          : rangesReadBy(definition, { ...origin, shift: undefined }, names, seen.add(definition)),
      );
    },
  );
}
