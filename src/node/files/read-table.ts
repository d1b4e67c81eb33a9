import { tidy } from "../../normalizer/entries.js";
import { lineError } from "./file-errors.js";
import { readAllLines } from "./read-lines.js";

export interface Row {
  line: number;
  cells: string[];
}

const SEPARATORS = ["\t", ";", ",", "|"];

/** How far down a header may stand, below titles and blank lines. */
const HEADER_ROWS = 10;

/** A quote is only special around a whole cell: dictionaries hold bare ones, and no cell spans lines. */
function cellSplitter(separator: string): (line: string) => string[] {
  const cell = new RegExp(
    `[${separator}](?: *"((?:[^"]|"")*)" *(?=[${separator}]|$)|([^${separator}]*))`,
    "g",
  );
  return (line) => {
    const cells = line.includes('"')
      ? Array.from(
          `${separator}${line}`.matchAll(cell),
          ([, quoted, bare]) => bare ?? quoted.replaceAll('""', '"'),
        )
      : line.split(separator);
    return cells.map(tidy);
  };
}

function separatorOf(lines: readonly string[]): string {
  const sample = lines.slice(0, 1000).filter((line) => line.trim() !== "");
  if (sample.some((line) => line.trim().includes("\t"))) return "\t";
  const uses = SEPARATORS.map((separator) => sample.filter((line) => line.includes(separator)).length);
  const most = Math.max(...uses);
  return 2 * most >= sample.length ? SEPARATORS[uses.indexOf(most)] : "\t";
}

/**
 * The rows of a small table as people save it, without blank rows, title or header. `columns` matches the
 * names that each column may have in a header, and the first `required` of them must be filled.
 */
export async function readTable(path: string, columns: readonly RegExp[], required: number): Promise<Row[]> {
  const lines = await readAllLines(path);
  const split = cellSplitter(separatorOf(lines));
  const rows = lines
    .map((text, index) => ({ line: index + 1, cells: split(text) }))
    .filter(({ cells }) => cells.some(Boolean));

  const placesIn = ({ cells }: Row) => columns.map((name) => cells.findIndex((cell) => name.test(cell)));
  const isFull = ({ cells }: Row) => cells.filter(Boolean).length >= required;
  const first = rows.slice(0, HEADER_ROWS).findIndex(isFull);
  const named = first >= 0 && !placesIn(rows[first]).slice(0, required).includes(-1);
  const places = named ? placesIn(rows[first]) : columns.map((_, index) => index);

  return rows.slice(named ? first + 1 : 0).map(({ line, cells }) => {
    const chosen = places.map((place) => cells[place] ?? "");
    if (chosen.slice(0, required).includes("")) {
      throw lineError(path, line, `expected ${required} filled columns with a tab or comma between them`);
    }
    if (cells.slice(named ? rows[first].cells.length : columns.length).some(Boolean)) {
      throw lineError(path, line, "too many columns; put a cell that holds the separator in quotes");
    }
    return { line, cells: chosen };
  });
}
