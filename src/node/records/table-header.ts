import { LonghandError } from "../../errors.js";
import { fileName } from "../files/file-errors.js";
import { listNames, looseName } from "./block.js";
import { type TableRecord, TableScanner } from "./table-scanner.js";

/** How far down the header may stand, below titles and blank rows. */
export const HEADER_ROWS = 20;

export interface Header {
  scanner: TableScanner;
  record: TableRecord;
  names: string[];
  /** The places of the chosen columns, from left to right. */
  chosen: number[];
}

type Row = Omit<Header, "chosen">;

function firstRows(text: string, separator: string): Row[] {
  const scanner = new TableScanner(text, separator, true);
  const rows: Row[] = [];
  for (
    let record = scanner.recordAt(0);
    record && rows.length < HEADER_ROWS;
    record = scanner.recordAt(record.end)
  ) {
    rows.push({ scanner, record, names: record.cells.map((cell) => scanner.valueOf(cell)) });
  }
  return rows;
}

/** The places of the columns called `name`: exactly so, or failing that, loosely. */
function placesOf(names: readonly string[], name: string): number[] {
  const where = (matches: (other: string) => boolean) =>
    names.flatMap((other, at) => (matches(other) ? [at] : []));
  const exact = where((other) => other === name);
  return exact.length > 0 ? exact : where((other) => looseName(other) === looseName(name));
}

/** The first of the rows with the most names. */
function widest(rows: readonly Row[]): Row {
  const width = ({ names }: Row) => names.filter((name) => name.trim() !== "").length;
  return rows.reduce((best, row) => (width(row) > width(best) ? row : best));
}

/** Finds the row, and with it the separator, that names all of `columns`. */
export function findHeader(path: string, text: string, columns: readonly string[]): Header {
  const separators = /\.tsv(\.gz)?$/i.test(path) ? "\t,;|" : ",;\t|";
  const readings = Array.from(separators, (separator) => firstRows(text, separator));
  const lacks = ({ names }: Row) => columns.filter((name) => placesOf(names, name).length === 0);
  const matching = readings.flat().filter((row) => lacks(row).length === 0);
  if (matching.length === 0) {
    // Prose holds commas too, so the likeliest header is each reading's first row of several cells.
    const guesses = readings.map(
      (rows) => rows.find(({ names }) => names.filter(Boolean).length > 1) ?? rows[0],
    );
    const top = Math.min(...guesses.map(({ record, names }) => (names.length > 1 ? record.end : Infinity)));
    const guess = widest(guesses.filter(({ record }) => record.end <= top));
    const problem = `has no column ${listNames(lacks(guess))}; its columns are ${listNames(guess.names)}`;
    throw new LonghandError("USAGE", `${fileName(path)} ${problem}`);
  }
  const header = widest(matching);
  const chosen = columns.map((name) => {
    const places = placesOf(header.names, name);
    if (places.length === 1) return places[0];
    throw new LonghandError(
      "FORMAT",
      `${fileName(path)} has ${places.length} columns called "${name}"; rename one`,
    );
  });
  return { ...header, chosen: [...new Set(chosen)].sort((a, b) => a - b) };
}
