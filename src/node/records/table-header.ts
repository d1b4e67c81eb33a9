import { fileName } from "../files/file-errors.js";
import {
  chosenPlaces,
  HEADER_ROWS,
  headerRowOf,
  likeliestHeader,
  missingColumnError,
  widthOf,
} from "./header-row.js";
import { type TableRecord, TableScanner } from "./table-scanner.js";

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

const namesOf = (rows: readonly Row[]): string[][] => rows.map(({ names }) => names);

/** Prose holds separators too, so of several readings the one whose header stands highest is right. */
function topmost(rows: readonly Row[]): Row {
  const wide = rows.filter(({ names }) => names.length > 1);
  const [best] = (wide.length > 0 ? wide : rows).toSorted(
    (a, b) => a.record.end - b.record.end || widthOf(b.names) - widthOf(a.names),
  );
  return best;
}

/** Finds the row, and with it the separator, that names all of `columns`. */
export function findHeader(path: string, text: string, columns: readonly string[]): Header {
  const separators = /\.tsv(\.gz)?$/i.test(path) ? "\t,;|" : ",;\t|";
  const readings = Array.from(separators, (separator) => firstRows(text, separator));
  const headers = readings.flatMap((rows) => rows[headerRowOf(namesOf(rows), columns)] ?? []);
  if (headers.length === 0) {
    const guess = topmost(readings.map((rows) => rows[likeliestHeader(namesOf(rows))]));
    throw missingColumnError(fileName(path), guess.names, columns);
  }
  const header = topmost(headers);
  return { ...header, chosen: chosenPlaces(fileName(path), header.names, columns) };
}
