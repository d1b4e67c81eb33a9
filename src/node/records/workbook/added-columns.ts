// Where the columns of --suffix go, and what else must change for them. No cell moves, so no reference goes stale.

import { LonghandError } from "../../../errors.js";
import { looseName } from "../block.js";
import { addedNames } from "../header-row.js";
import { escapeUnits } from "./cell-text.js";
import {
  cellRange,
  columnName,
  MAX_COLUMNS,
  MAX_ROWS,
  overlap,
  type Range,
  rangeOf,
  widened,
} from "./ranges.js";
import type { SheetHeader } from "./sheet-header.js";
import { type Table, tablesOf } from "./tables.js";
import type { Workbook } from "./workbook.js";
import { innerXml, retagged, tagStart, withChildren, type XmlElement } from "./xml.js";

export interface Added {
  /** From the header's row to the last that is copied. */
  range: Range;
  names: string[];
  /** The table that they join, or else whether they join the sheet's filter. */
  table?: Table;
  inFilter?: boolean;
}

/** Where a column has no width to copy. */
const DEFAULT_WIDTH = "20";

/** The sheet's filter, the last column with any cell, and the columns that hold something in the rows of `band`. */
async function survey(workbook: Workbook, { sheet }: SheetHeader, band: Range, tables: readonly Table[]) {
  const taken = new Uint8Array(MAX_COLUMNS);
  let last = 0;
  let filter: Range | undefined;
  const note = (range: Range, isFilled = true): void => {
    last = Math.max(last, range.right);
    if (isFilled && overlap(range, band)) taken.fill(1, range.left, range.right + 1);
  };
  for (const { range } of tables) note(range);
  for await (const { rows, layout } of workbook.stretches(sheet)) {
    for (const { number, cells } of rows)
      for (const { column, element } of cells) note(cellRange(column, number), element.children.length > 0);
    for (const { name, attributes } of layout) {
      if (name === "mergeCell") note(rangeOf(attributes.ref));
      else if (name === "autoFilter" && attributes.ref) filter = rangeOf(attributes.ref);
    }
  }
  return { taken, last, filter };
}

function checkTable(header: SheetHeader, table: Table, names: readonly string[], isFree: boolean): void {
  const refuse = (problem: string): never => {
    throw new LonghandError(
      "USAGE",
      `${header.title} cannot take a new column in its table "${table.name}": ${problem}`,
    );
  };
  const known = table.columns.map(looseName);
  const taken = names.find((name) => known.includes(looseName(name)));
  if (taken) refuse(`it has one called "${taken}"`);
  if (table.isLinked) refuse("a query fills it; convert it to a range, or leave out --suffix");
  if (header.chosen.some((column) => column < table.range.left || column > table.range.right))
    refuse("some of the columns lie outside it; normalize those in another run");
  if (!isFree)
    refuse(
      `the cells beside it are in use; insert an empty column at ${columnName(table.range.right + 1)} for each new one`,
    );
}

/** They join the table or filter that holds their originals, so that sorting keeps a row together. */
export async function addedColumns(workbook: Workbook, header: SheetHeader, suffix: string): Promise<Added> {
  const names = addedNames(header.title, header.names, header.chosen, suffix);
  const holdsText = (range: Range) =>
    header.chosen.some((column) => overlap(range, cellRange(column, header.row + 1)));
  const tables = await tablesOf(workbook, header.sheet);
  const table = tables.find(({ range }) => holdsText(range));
  const band = { left: 0, top: header.row, right: MAX_COLUMNS, bottom: table?.range.bottom ?? MAX_ROWS };
  const { taken, last, filter } = await survey(workbook, header, band, tables);
  const isFree = (left: number) => !taken.subarray(left, left + names.length).includes(1);

  const inFilter = !table && filter !== undefined && holdsText({ ...filter, bottom: MAX_ROWS });
  let left = (table?.range.right ?? (inFilter ? filter.right : last)) + 1;
  if (table) checkTable(header, table, names, isFree(left));
  while (!isFree(left)) left++;
  if (left + names.length > MAX_COLUMNS)
    throw new LonghandError("LIMIT", `${header.title} has no room for another column`);
  const range = {
    left,
    top: header.row,
    right: left + names.length - 1,
    bottom: table?.body.bottom ?? MAX_ROWS,
  };
  return { range, names, table, inFilter };
}

/** An element whose range reaches the added columns, as do those of its filter and its order of sorting. */
export function reaching(element: XmlElement, source: string, added: Added): string {
  const inner = withChildren(element, source, (child) => {
    if (child.name === "tableColumns") return withTableColumns(child, source, added.names);
    return /^(autoFilter|sortState)$/.test(child.name) ? reaching(child, source, added) : undefined;
  });
  const { ref } = element.attributes;
  return retagged(element, { ref: ref && widened(ref, added.range.right) }, inner);
}

function withTableColumns(list: XmlElement, source: string, names: readonly string[]): string {
  const lastId = Math.max(0, ...list.children.map(({ attributes }) => Number(attributes.id) || 0));
  const columns = names.map((name, at) => {
    const escaped = escapeUnits(name).replace(
      /[\t\n\r]/g,
      (sign) => `_x000${sign.charCodeAt(0).toString(16)}_`,
    );
    return `${tagStart(`${list.prefix}tableColumn`, { id: String(lastId + at + 1), name: escaped })}/>`;
  });
  return retagged(
    list,
    { count: String(list.children.length + names.length) },
    innerXml(list, source) + columns.join(""),
  );
}

/** A sheet's `cols`, in which each added column is as wide as its original, and is shown even where the rest are hidden. */
export function withColumnsShown(cols: XmlElement, { range }: Added, originals: readonly number[]): string {
  // Here columns count from 1.
  const spans = cols.children.map(({ attributes }) => ({
    attributes,
    min: Number(attributes.min),
    max: Number(attributes.max),
  }));
  const others = spans.flatMap((span) => [
    { ...span, max: Math.min(span.max, range.left) },
    { ...span, min: Math.max(span.min, range.right + 2) },
  ]);
  const added = originals.map((original, at) => {
    const { width, style } =
      spans.find(({ min, max }) => min <= original + 1 && original < max)?.attributes ?? {};
    const attributes = { width: Number(width) > 0 ? width : DEFAULT_WIDTH, style, customWidth: "1" };
    return { attributes, min: range.left + at + 1, max: range.left + at + 1 };
  });
  const written = [...others.filter(({ min, max }) => min <= max), ...added]
    .sort((a, b) => a.min - b.min)
    .map(
      ({ attributes, min, max }) =>
        `${tagStart(`${cols.prefix}col`, { ...attributes, min: String(min), max: String(max) })}/>`,
    );
  return retagged(cols, {}, written.join(""));
}
