// Brings the rest of a workbook into line with its rewritten sheet.

import { spliced } from "../block.js";
import { type Added, reaching } from "./added-columns.js";
import { FilledRanges } from "./filled-ranges.js";
import type { Names } from "./formula-ranges.js";
import { type Range, widened } from "./ranges.js";
import { StaleFormulas } from "./stale-formulas.js";
import { type Table, tablesOf } from "./tables.js";
import type { Sheet, Workbook } from "./workbook.js";
import {
  childOf,
  escapeXml,
  readElements,
  retagged,
  rewritten,
  withChildren,
  type XmlElement,
} from "./xml.js";

type Parts = Map<string, AsyncIterable<string>>;

/** What comes last before `calcPr`, if it is there. */
const BEFORE_CALCULATION = /^(sheets|functionGroups|externalReferences|definedNames)$/;

async function namesOf(workbook: Workbook): Promise<Names> {
  const defined = new Map<string, string[]>();
  for (const { attributes, text } of await readElements(
    workbook.archive,
    workbook.main,
    "definedNames/definedName",
  )) {
    const name = attributes.name?.toLowerCase();
    defined.set(name, [...(defined.get(name) ?? []), text]);
  }
  const tables = new Map<string, Table & { sheet: string }>();
  for (const sheet of workbook.sheets) {
    for (const table of await tablesOf(workbook, sheet))
      tables.set(table.name.toLowerCase(), { ...table, sheet: sheet.name.toLowerCase() });
  }
  return { defined, tables };
}

/** LibreOffice recalculates only a formula that has no stored result. The old result may hold the old text, too. */
async function* withoutResults(
  workbook: Workbook,
  sheet: Sheet,
  ranges: readonly Range[],
): AsyncGenerator<string> {
  const stale = new FilledRanges(ranges);
  for await (const { source, rows } of workbook.stretches(sheet)) {
    const cells = rows.flatMap(({ number, cells }) =>
      cells.filter(({ column }) => stale.has(column, number)),
    );
    yield spliced(
      source,
      cells.map(({ element }) => element),
      (element) => {
        const inner = withChildren(element, source, ({ name }) =>
          name === "v" || name === "is" ? "" : undefined,
        );
        return retagged(element, { t: undefined, vm: undefined }, inner);
      },
    );
  }
}

/** A string that no cell uses is emptied. It keeps its place, by which cells name those after it. */
function withoutUnused(workbook: Workbook, part: string, used: ReadonlySet<number>): AsyncGenerator<string> {
  let index = 0;
  return rewritten(workbook.archive, part, ["sst/si"], (item) =>
    used.has(index++) ? undefined : retagged(item, {}, `<${item.prefix}t/>`),
  );
}

/** Removes what is left of the old texts, and tells whether any formula reads them. */
async function forgetOldTexts(
  workbook: Workbook,
  edited: Sheet,
  changed: readonly Range[],
  parts: Parts,
): Promise<boolean> {
  const formulas = new StaleFormulas(await namesOf(workbook));
  const used = new Set<number>();
  const sheets = [...workbook.sheets, ...workbook.macroSheets];
  for (const sheet of sheets) {
    for await (const { rows } of workbook.stretches(sheet)) {
      for (const { number, cells } of rows) {
        for (const cell of cells) {
          formulas.note(sheet.name, number, cell);
          const value = cell.element.attributes.t === "s" && childOf(cell.element, "v");
          if (value) used.add(Number(value.text));
        }
      }
    }
  }
  if (workbook.strings) parts.set(workbook.strings, withoutUnused(workbook, workbook.strings, used));
  const stale = formulas.after(edited.name, changed);
  for (const sheet of workbook.sheets) {
    const ranges = stale.filter((range) => range.sheet === sheet.name.toLowerCase());
    if (ranges.length > 0) parts.set(sheet.part, withoutResults(workbook, sheet, ranges));
  }
  return stale.length > 0;
}

function recalculating(root: XmlElement, source: string): string {
  const last = childOf(root, "calcPr") ?? root.children.findLast(({ name }) => BEFORE_CALCULATION.test(name));
  const inner = withChildren(root, source, (child) => {
    if (child !== last) return undefined;
    return child.name === "calcPr"
      ? retagged(child, { fullCalcOnLoad: "1" })
      : `${source.slice(child.start, child.end)}<${root.prefix}calcPr fullCalcOnLoad="1"/>`;
  });
  return retagged(root, {}, inner);
}

/** A filter's range is also a hidden name, which LibreOffice goes by. */
function withFilterName({ archive, main }: Workbook, sheet: Sheet, added: Added): AsyncGenerator<string> {
  const prefixes = [`${sheet.name}!`, `'${sheet.name.replaceAll("'", "''")}'!`];
  return rewritten(archive, main, ["definedNames/definedName"], (element) => {
    const isOurs =
      element.attributes.name === "_xlnm._FilterDatabase" &&
      prefixes.some((prefix) => element.text.startsWith(prefix));
    return isOurs ? retagged(element, {}, escapeXml(widened(element.text, added.range.right))) : undefined;
  });
}

/** The workbook's bytes, with `text` for a sheet. `changed` is to hold its changed cells once `text` has ended. */
export async function* saved(
  workbook: Workbook,
  sheet: Sheet,
  text: AsyncIterable<string>,
  changed: readonly Range[],
  added: Added | undefined,
): AsyncGenerator<Uint8Array> {
  const { archive, main } = workbook;
  await archive.replace(sheet.part, text);
  const parts: Parts = new Map();
  if (added?.table)
    parts.set(
      added.table.part,
      rewritten(archive, added.table.part, ["/table"], (table, source) => reaching(table, source, added)),
    );
  if (added?.inFilter) parts.set(main, withFilterName(workbook, sheet, added));
  if (changed.length > 0 && (await forgetOldTexts(workbook, sheet, changed, parts)))
    parts.set(main, rewritten(archive, main, ["/workbook"], recalculating));
  yield* archive.packed(parts);
}
