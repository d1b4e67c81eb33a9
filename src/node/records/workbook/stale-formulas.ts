import { filledBy } from "./filled-ranges.js";
import { type Names, type Origin, rangesReadBy, type SheetRange } from "./formula-ranges.js";
import { cellRange, overlap, type Range } from "./ranges.js";
import type { Cell } from "./workbook.js";
import { childOf } from "./xml.js";

interface Formula {
  fills: Range & { sheet: string };
  reads: SheetRange[];
}

/** A range with more rows than this is compared with a column's first and last change only. */
const MAX_EXACT_ROWS = 1000;
/** Each pass follows any chain that runs one way. After this many turns, all formulas count as stale. */
const MAX_PASSES = 20;

/** The changed cells of one sheet. */
class Changes {
  private readonly columns = new Map<number, { rows: Set<number>; extent: Range }>();
  private readonly blocks: Range[] = [];

  add(range: Range): void {
    const { left, top, right, bottom } = range;
    if (left < right || top < bottom) {
      this.blocks.push(range);
      return;
    }
    const column = this.columns.get(left) ?? { rows: new Set(), extent: cellRange(left, top) };
    column.rows.add(top);
    column.extent.top = Math.min(column.extent.top, top);
    column.extent.bottom = Math.max(column.extent.bottom, top);
    this.columns.set(left, column);
  }

  touch(range: Range): boolean {
    for (const { rows, extent } of this.columns.values()) {
      if (!overlap(extent, range)) continue;
      if (range.bottom - range.top > MAX_EXACT_ROWS) return true;
      for (let row = range.top; row <= range.bottom; row++) if (rows.has(row)) return true;
    }
    return this.blocks.some((block) => overlap(block, range));
  }
}

/** Finds the formulas that read a changed cell, directly or through others. */
export class StaleFormulas {
  private readonly formulas: Formula[] = [];
  private readonly shared = new Map<string, { text: string; column: number; row: number }>();

  constructor(private readonly names: Names) {}

  /** Takes each cell of the workbook, in order. */
  note(sheetName: string, row: number, cell: Cell): void {
    const formula = childOf(cell.element, "f");
    if (!formula) return;
    const { column } = cell;
    const origin: Origin = { sheet: sheetName.toLowerCase(), row };
    let { text } = formula;
    if (formula.attributes.t === "shared") {
      const key = `${formula.attributes.si}!${sheetName}`;
      const first = (text === "" && this.shared.get(key)) || { text, column, row };
      this.shared.set(key, first);
      text = first.text;
      origin.shift = { columns: column - first.column, rows: row - first.row };
    }
    const fills = { ...(filledBy(cell) ?? cellRange(column, row)), sheet: origin.sheet };
    this.formulas.push({ fills, reads: rangesReadBy(text, origin, this.names) });
  }

  /** The cells that they fill, given the changed cells of one sheet. Sheets are named in lower case. */
  after(sheetName: string, changed: readonly Range[]): (Range & { sheet: string })[] {
    const sheets = new Map<string, Changes>();
    const mark = (sheet: string, range: Range): void => {
      const changes = sheets.get(sheet) ?? new Changes();
      changes.add(range);
      sheets.set(sheet, changes);
    };
    const isChanged = (range: SheetRange) =>
      range.sheet === undefined
        ? [...sheets.values()].some((changes) => changes.touch(range))
        : sheets.get(range.sheet)?.touch(range);
    for (const range of changed) mark(sheetName.toLowerCase(), range);

    const fresh = new Set(this.formulas);
    for (let pass = 0, before = Infinity; fresh.size < before; pass++) {
      before = fresh.size;
      for (const formula of pass % 2 === 0 ? [...fresh] : [...fresh].reverse()) {
        if (pass < MAX_PASSES && !formula.reads.some(isChanged)) continue;
        fresh.delete(formula);
        mark(formula.fills.sheet, formula.fills);
      }
    }
    return this.formulas.filter((formula) => !fresh.has(formula)).map(({ fills }) => fills);
  }
}
