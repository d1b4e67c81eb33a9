import { LonghandError } from "../../errors.js";
import { listNames, looseName } from "./block.js";

/** How far down the header may stand, below titles and blank rows. */
export const HEADER_ROWS = 20;

type Names = readonly string[];

const filledIn = (names: Names): number => names.filter((name) => name.trim() !== "").length;
/** An index column has no name, so blank cells count unless they come last. */
export const widthOf = (names: Names): number => names.findLastIndex((name) => name.trim() !== "") + 1;

/** The places of the columns called `name`: exactly so, or failing that, loosely. */
function placesOf(names: Names, name: string): number[] {
  const where = (matches: (other: string) => boolean) =>
    names.flatMap((other, at) => (matches(other) ? [at] : []));
  const exact = where((other) => other === name);
  return exact.length > 0 ? exact : where((other) => looseName(other) === looseName(name));
}

const lackedBy = (names: Names, columns: Names): string[] =>
  columns.filter((name) => placesOf(names, name).length === 0);

/** A record may hold a column's name as a value. It then stands right below a row that is as full. */
function isRecord(rows: readonly Names[], at: number, columns: Names): boolean {
  const [above, names] = [rows[at - 1] ?? [], rows[at]];
  const isCovered = (name: string, place: number) => place === 0 || name === "" || Boolean(above[place]);
  if (filledIn(above) === 0 || !names.every(isCovered)) return false;
  // Two cells above two may also be a label and its value, so there the row must look like data.
  const [place] = placesOf(names, columns[0]);
  const recurs = rows.some((other) => other !== names && other[place] === names[place]);
  return filledIn(names) > 2 || recurs || names.some((name) => /^\s*\d[\d.,:/-]*\s*$/.test(name));
}

/** A title, or a note such as "Column: text", is narrower than the header and stands apart from it. */
function isTitle(rows: readonly Names[], at: number, header: number): boolean {
  const extra = widthOf(rows[header]) - widthOf(rows[at]);
  const parted = rows.slice(at, header).some((names) => filledIn(names) === 0);
  const fitsNext = (rows[header + 1]?.length ?? Infinity) > widthOf(rows[at]);
  return extra > 0 && fitsNext && (parted || filledIn(rows[at]) === 1 || extra > 1);
}

/** Which of a table's first rows is the header that names all of `columns`, or -1. */
export function headerRowOf(rows: readonly Names[], columns: Names): number {
  const naming = rows.flatMap((names, at) =>
    lackedBy(names, columns).length === 0 && !isRecord(rows, at, columns) ? [at] : [],
  );
  return naming.find((at) => !naming.some((later) => later > at && isTitle(rows, at, later))) ?? -1;
}

/** The row to show where none is the header that was asked for. */
export function likeliestHeader(rows: readonly Names[]): number {
  return Math.max(
    0,
    rows.findIndex((names) => widthOf(names) > 1),
  );
}

export function missingColumnError(table: string, names: Names, columns: Names): LonghandError {
  const lacked = lackedBy(names, columns);
  const problem = `has no column ${listNames(lacked.length > 0 ? lacked : columns)}`;
  return new LonghandError("USAGE", `${table} ${problem}; its columns are ${listNames(names)}`);
}

/** The places of `columns` in their header, from left to right. */
export function chosenPlaces(table: string, names: Names, columns: Names): number[] {
  const chosen = columns.map((name) => {
    const places = placesOf(names, name);
    if (places.length === 1) return places[0];
    throw new LonghandError("FORMAT", `${table} has ${places.length} columns called "${name}"; rename one`);
  });
  return [...new Set(chosen)].sort((a, b) => a - b);
}

/** The names of the columns that --suffix adds. */
export function addedNames(table: string, names: Names, chosen: readonly number[], suffix: string): string[] {
  const added = chosen.map((place) => names[place].trim() + suffix);
  const taken = added.find((name) => names.includes(name));
  if (taken) throw new LonghandError("USAGE", `${table} already has a column "${taken}"`);
  return added;
}
