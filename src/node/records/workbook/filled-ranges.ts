import { cellRange, overlap, type Range, rangeOf } from "./ranges.js";
import type { Cell } from "./workbook.js";
import { childOf } from "./xml.js";

/** The cells that an array, spilt or data table formula in `cell` fills. They hold its results and no formula. */
export function filledBy({ element }: Cell): Range | undefined {
  const { t: type, ref } = childOf(element, "f")?.attributes ?? {};
  return ref && type !== "shared" ? rangeOf(ref) : undefined;
}

/** Ranges of a sheet that are asked about row by row, from the top. */
export class FilledRanges {
  private waiting: Range[];
  private reached: Range[] = [];
  private row = 0;

  constructor(ranges: readonly Range[] = []) {
    this.waiting = ranges.toSorted((a, b) => b.top - a.top);
  }

  /** Adds one that starts in the row last asked about, or the next. */
  add(range: Range): void {
    this.moveTo(range.top);
    this.reached.push(range);
  }

  has(column: number, row: number): boolean {
    this.moveTo(row);
    return this.reached.length > 0 && this.reached.some((range) => overlap(range, cellRange(column, row)));
  }

  private moveTo(row: number): void {
    if (row <= this.row) return;
    this.row = row;
    while ((this.waiting.at(-1)?.top ?? Infinity) <= row) this.reached.push(this.waiting.pop() as Range);
    this.reached = this.reached.filter(({ bottom }) => bottom >= row);
  }
}
