import { tidy } from "../../normalizer/entries.js";
import { lineError, warnOfFile } from "./file-errors.js";
import { cellSplitter, HEADER_ROWS, jsonRows, type Row, SEPARATOR_HINT, withoutFence } from "./list-rows.js";
import { readAllLines } from "./read-lines.js";
import { mayBeHeader } from "./unnamed-header.js";

export interface Layout {
  /** For each column, the names that it may have in a header, the likelier ones first. */
  columns: readonly (readonly RegExp[])[];
  /** How many of the first columns must be filled. */
  required: number;
  /** A last column that only a header can bring in. Where it is filled, the second may be empty or absent. */
  alternative?: RegExp;
}

const SEPARATORS = ["\t", ";", ",", "|"];
const SAMPLE_LINES = 1000;
/** Words that head a column of short forms, whatever its neighbour is called. */
const SHORT_FORMS = /^(abbreviation|acronym|shorthand|short ?form)s?$/i;

/** How well a separator that every line holds reads them, by three signs in order of weight. */
function fitOf(lines: readonly string[], separator: string): number {
  const split = cellSplitter(separator);
  return lines.reduce((fit, line) => {
    const [first, second = ""] = split(line);
    const breaksQuotes = /(^|[;,|]) *"/.test(first) || /^ *"/.test(second);
    const isPunctuation = second.startsWith(" ") || (separator === "," && /\d,\d/.test(line));
    const shortens = /[;,|] /.test(first) && second.length <= first.length;
    return fit - 4 * Number(breaksQuotes) - 2 * Number(isPunctuation) - Number(shortens);
  }, 0);
}

function separatorOf(lines: readonly string[]): string {
  const sample = lines.slice(0, SAMPLE_LINES).filter((line) => line.trim() !== "");
  if (sample.some((line) => line.trim().includes("\t"))) return "\t";
  const uses = SEPARATORS.map((separator) => sample.filter((line) => line.includes(separator)).length);
  const most = Math.max(...uses);
  if (2 * most < sample.length) return "\t";
  const tied = SEPARATORS.filter((_, at) => uses[at] === most);
  return tied.reduce((best, other) => (fitOf(sample, other) > fitOf(sample, best) ? other : best));
}

function delimitedRows(all: readonly string[]): Row[] {
  const lines = SEPARATOR_HINT.test(all[0]) ? all.with(0, "") : all;
  const split = cellSplitter(separatorOf(lines));
  return lines.map((text, index) => ({ line: index + 1, cells: split(text) }));
}

function placeOf(names: readonly RegExp[], cells: readonly string[]): number {
  const places = names.map((name) => cells.findIndex((cell) => name.test(cell.replace(/[_-]/g, " "))));
  return places.find((place) => place >= 0) ?? -1;
}

/** "abbr,abbreviation" is an entry, so a header that names one column of two needs the rows to bear it out. */
function halfNamedPlaces([{ cells }, ...rows]: readonly Row[]): number[] | undefined {
  const short = placeOf([SHORT_FORMS], cells);
  const long = cells.findIndex((cell, at) => cell !== "" && at !== short);
  if (short < 0 || cells.filter(Boolean).length !== 2 || SHORT_FORMS.test(cells[long])) return undefined;
  const shorter = rows.filter((row) => row.cells[short]?.length < row.cells[long]?.length);
  return 2 * shorter.length > rows.length ? [short, long] : undefined;
}

/** Where each column stands, if the first of `rows` is a header. */
function placesIn(rows: readonly Row[], { columns, required, alternative }: Layout): number[] | undefined {
  const places = columns.map((names) => placeOf(names, rows[0].cells));
  if (!places.slice(0, required).includes(-1)) return places;
  if (alternative && places[0] >= 0 && placeOf([alternative], rows[0].cells) >= 0) return places;
  const pair = required === 2 ? halfNamedPlaces(rows) : undefined;
  return pair && columns.map((_, at) => pair[at] ?? -1);
}

/**
 * The same for a header of other names. A rule made of a header would rewrite an ordinary word everywhere, so a
 * row that may be one is taken for one.
 */
async function guessedPlaces(
  path: string,
  rows: readonly Row[],
  { columns }: Layout,
): Promise<number[] | undefined> {
  const [{ line, cells, isHeader }, next] = rows;
  const [source, target] = columns.map((names) => placeOf(names, cells.slice(0, 2)));
  if (
    !cells[0] ||
    !cells[1] ||
    !(isHeader ?? (next && (await mayBeHeader(cells, source === 0 || target === 0))))
  )
    return undefined;
  const shown = cells.filter(Boolean).map((cell) => `"${cell.slice(0, 60)}"`);
  const names = '"original" and "replacement"';
  if (shown.length > columns.length)
    throw lineError(
      path,
      line,
      `cannot tell which of the columns ${shown.join(", ")} to read; call two of them ${names}`,
    );
  if (!isHeader)
    warnOfFile(
      path,
      `line ${line}: ${shown.join(", ")} is taken for a header; if it is an entry, put a row with ${names} above it`,
    );
  return columns.map((_, at) => (at < 2 && (source === 1 || target === 0) ? 1 - at : at));
}

/** With no header the short form comes first, so rows that mostly abbreviate were likely meant the other way. */
function warnIfSwapped(path: string, rows: readonly Row[]): void {
  const abbreviating = rows.filter(
    ({ cells: [from, to = ""] }) =>
      3 * to.length <= 2 * from.length && from[0]?.toLowerCase() === to[0]?.toLowerCase(),
  );
  if (2 * abbreviating.length <= rows.length) return;
  const [{ line, cells }] = abbreviating;
  const advice =
    'if the columns are swapped, head them "replacement" and "original"; if not, the other way round';
  warnOfFile(path, `line ${line}: "${cells[0].slice(0, 60)}" becomes "${cells[1].slice(0, 60)}"; ${advice}`);
}

/** Where the header or the first entry stands. What is above a row that names two columns is a title, unless it is plainly an entry. */
async function firstRowOf(path: string, top: readonly Row[], { columns, required }: Layout): Promise<number> {
  const filled = top.map(({ cells }) => cells.filter(Boolean));
  const first = filled.findIndex((cells) => cells.length >= required);
  const header = top.findIndex(
    ({ cells, isHeader }) =>
      isHeader !== false && columns.filter((names) => placeOf(names, cells) >= 0).length > 1,
  );
  if (header <= first) return first;
  const wide = filled.slice(0, header).filter((cells) => cells.length > 1);
  for (const cells of wide)
    if (!cells[0].endsWith(":") && !(await mayBeHeader(cells.slice(0, 2), false))) return first;
  if (wide.length > 0)
    warnOfFile(path, `line ${top[header].line} is taken for the header, and what is above it for a title`);
  return header;
}

/** The rows of a small table as people save it, without blank rows, title or header. */
export async function readTable(path: string, layout: Layout): Promise<Row[]> {
  const { columns, required, alternative } = layout;
  const lines = withoutFence(await readAllLines(path));
  const rows = (jsonRows(path, lines) ?? delimitedRows(lines))
    .map((row) => ({ ...row, cells: row.cells.map(tidy) }))
    .filter(({ cells }) => cells.some(Boolean));

  const first = await firstRowOf(path, rows.slice(0, HEADER_ROWS), layout);
  const top = first < 0 || rows[first].isHeader === false ? [] : rows.slice(first, first + SAMPLE_LINES);
  const known = top.length > 0 ? placesIn(top, layout) : undefined;
  const named =
    known ?? (top.length > 0 && required === 2 ? await guessedPlaces(path, top, layout) : undefined);
  const places = named ?? columns.map((_, index) => index);
  const entries = rows.slice(named ? first + 1 : 0);
  if (!known && required === 2 && places[0] === 0) warnIfSwapped(path, entries);
  if (alternative) places.push(named ? placeOf([alternative], rows[first].cells) : -1);

  return entries.map(({ line, cells }) => {
    const chosen = places.map((place) => cells[place] ?? "");
    if (chosen.slice(0, alternative && chosen.at(-1) ? 1 : required).includes("")) {
      const advice = line < rows[first]?.line ? "; a title needs a header below it" : "";
      throw lineError(
        path,
        line,
        `expected ${required} filled columns with a tab or comma between them${advice}`,
      );
    }
    if (cells.slice(named ? rows[first].cells.length : columns.length).some(Boolean)) {
      throw lineError(path, line, "too many columns; put a cell that holds the separator in quotes");
    }
    return { line, cells: chosen };
  });
}
