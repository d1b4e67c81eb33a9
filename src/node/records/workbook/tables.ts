import { unescapeUnits } from "./cell-text.js";
import { type Range, rangeOf } from "./ranges.js";
import { linksOf, type Sheet, type Workbook } from "./workbook.js";
import { childOf, readElements } from "./xml.js";

/** What Excel calls a table: a named range whose part repeats the texts of its header and totals. */
export interface Table {
  part: string;
  name: string;
  range: Range;
  /** Its range without header and totals. */
  body: Range;
  columns: string[];
  /** A query or an XML map fills it, and has to know each of its columns. */
  isLinked: boolean;
}

async function partsOf({ archive }: Workbook, sheet: Sheet, wanted: string): Promise<string[]> {
  const links = await linksOf(archive, sheet.part);
  return links.filter(({ kind, part }) => kind === wanted && archive.has(part)).map(({ part }) => part);
}

export async function tablesOf(workbook: Workbook, sheet: Sheet): Promise<Table[]> {
  const tables: Table[] = [];
  for (const part of await partsOf(workbook, sheet, "table")) {
    for (const table of await readElements(workbook.archive, part, "/table")) {
      const {
        displayName = "",
        ref,
        headerRowCount = 1,
        totalsRowCount = 0,
        tableType = "worksheet",
      } = table.attributes;
      const range = rangeOf(ref);
      const body = {
        ...range,
        top: range.top + Number(headerRowCount),
        bottom: range.bottom - Number(totalsRowCount),
      };
      const columns = (childOf(table, "tableColumns")?.children ?? []).map(({ attributes }) =>
        unescapeUnits(attributes.name ?? ""),
      );
      tables.push({ part, name: displayName, range, body, columns, isLinked: tableType !== "worksheet" });
    }
  }
  return tables;
}

/** The cells that must agree with another part of the file: tables' headers and totals, and pivot tables. */
export async function fixedRanges(workbook: Workbook, sheet: Sheet): Promise<Range[]> {
  const fixed = (await tablesOf(workbook, sheet)).flatMap(({ range, body }) => [
    { ...range, bottom: body.top - 1 },
    { ...range, top: body.bottom + 1 },
  ]);
  for (const part of await partsOf(workbook, sheet, "pivotTable")) {
    for (const { attributes } of await readElements(workbook.archive, part, "pivotTableDefinition/location"))
      fixed.push(rangeOf(attributes.ref));
  }
  return fixed.filter(({ top, bottom }) => top <= bottom);
}
