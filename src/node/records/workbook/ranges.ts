export const MAX_COLUMNS = 16_384;
export const MAX_ROWS = 1_048_576;

/** Columns count from 0 and rows from 1. All four edges are inside. */
export interface Range {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** From 0 for "A1" or "A". */
export function columnOf(reference: string): number {
  const letters = /^[A-Z]*/.exec(reference.toUpperCase())?.[0] ?? "";
  return Array.from(letters).reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0) - 1;
}

export function columnName(column: number): string {
  return (
    (column < 26 ? "" : columnName(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26))
  );
}

/** Reads "A1", "A1:B2", "A:B" or "1:2". */
export function rangeOf(reference = ""): Range {
  const [from, to = from] = reference.replaceAll("$", "").split(":");
  const rowOf = (cell: string) => Number(/\d*$/.exec(cell)?.[0]);
  return {
    left: Math.max(0, columnOf(from)),
    top: rowOf(from) || 1,
    right: columnOf(to) < 0 ? MAX_COLUMNS - 1 : columnOf(to),
    bottom: rowOf(to) || MAX_ROWS,
  };
}

export const cellRange = (column: number, row: number): Range => ({
  left: column,
  top: row,
  right: column,
  bottom: row,
});

export const overlap = (a: Range, b: Range): boolean =>
  a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;

/** A reference that reaches at least as far as a column. It may have a sheet's name in front. */
export function widened(reference: string, column: number): string {
  return reference.replace(/(\$?[A-Z]+\$?\d*)(:\$?[A-Z]+\$?\d*)?$/, (whole, from, to = `:${from}`) =>
    column > rangeOf(whole).right ? from + to.replace(/[A-Z]+/, columnName(column)) : whole,
  );
}
