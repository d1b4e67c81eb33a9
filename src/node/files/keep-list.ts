import { keepPattern, tidy } from "../../normalizer/entries.js";
import { lineError, warnOfFile } from "./file-errors.js";
import {
  cellSplitter,
  HEADER_ROWS,
  jsonRows,
  type Row,
  SEPARATOR_HINT,
  WORD_HEADING,
  withoutFence,
} from "./list-rows.js";
import { readAllLines } from "./read-lines.js";

const PATTERN = /^\/.+\/[dgimsuvy]*$/;
/** A pattern may hold any separator, so it is taken whole before its row is cut. */
const PATTERN_FIRST = /^(\/.+?\/[dgimsuvy]*)(?:[,;]*$|\t.*$)/;
const isWord = (cell: string): boolean => !/\s/.test(cell.trim());

/** A spreadsheet puts its separator in every row. A phrase has one only as punctuation, before a space. */
function isSeparator(separator: string, lines: readonly string[]): boolean {
  const rows = lines.map((line) => line.replace(/(?<=\d),(?=\d{3}\b)/g, "")).map(cellSplitter(separator));
  if (rows.some((cells) => cells.length < 2)) return false;
  const isTight = (cells: string[], at: number) => !/^ +\S/.test(cells[1]) || lines[at].startsWith('"');
  return rows.every(isTight) || rows.flat().every(isWord);
}

/** A header settles the separator, whatever the rows and titles around it hold. */
function headerSeparator(lines: readonly string[]): string | undefined {
  const heads = (separator: string, line: string, at: number) =>
    line.includes(separator) &&
    lines[at + 1]?.includes(separator) &&
    cellSplitter(separator)(line).some((cell) => WORD_HEADING.test(cell.trim()));
  const top = lines.slice(0, HEADER_ROWS);
  return ["\t", ",", ";"].find((separator) => top.some((line, at) => heads(separator, line, at)));
}

function separatorOf(lines: readonly string[]): string | undefined {
  if (lines.some((text) => text.includes("\t"))) return headerSeparator(lines);
  return headerSeparator(lines) ?? [",", ";"].find((each) => isSeparator(each, lines));
}

function delimitedRows(path: string, all: readonly string[]): Row[] {
  const lines = all.map((text, index) => (index === 0 && SEPARATOR_HINT.test(text) ? "" : text.trim()));
  const plain = lines.filter((text) => text !== "" && !PATTERN_FIRST.test(text));
  const separator = separatorOf(plain);
  const split = cellSplitter(separator ?? "\t");
  return lines.map((text, index) => {
    const pattern = PATTERN.test(text) ? text : PATTERN_FIRST.exec(text)?.[1];
    const cells = pattern ? [pattern] : split(text.replace(/(?<![,;])[,;]+$/, ""));
    if (!pattern && !separator && !text.startsWith('"') && /\D, ?\D/.test(cells[0])) {
      const advice = "give each entry a line of its own, or put a phrase in quotes";
      warnOfFile(path, `line ${index + 1}: "${cells[0].slice(0, 60)}" is kept as one phrase; ${advice}`);
    }
    return { line: index + 1, cells };
  });
}

/**
 * The column that a header names. Without one, the first, and any other of single words: the rest are notes.
 * A lone cell above the header is kept too, since a title cannot be told from a phrase, and protects nothing else.
 */
function entryRows(rows: readonly Row[]): Row[] {
  const header = rows.slice(0, HEADER_ROWS).findIndex(({ cells }) => cells.length > 1);
  const named =
    header >= 0 && rows.length > header + 1 && (header === 0 || rows[header + 1].cells.length > 1);
  const place = named ? rows[header].cells.findIndex((cell) => WORD_HEADING.test(cell.trim())) : -1;
  if (place >= 0)
    return rows.toSpliced(header, 1).map(({ line, cells }) => ({ line, cells: [cells[place] ?? cells[0]] }));
  const isNote = (cell: string) => !isWord(cell) || /^\s*\d+\s*$/.test(cell);
  const notes = new Set(rows.flatMap(({ cells }) => cells.flatMap((cell, at) => (isNote(cell) ? [at] : []))));
  notes.delete(0);
  return rows.map(({ line, cells }) => ({ line, cells: cells.filter((_, at) => !notes.has(at)) }));
}

/** The entries of a keep list: words, phrases and /patterns/, one a line, in a table or in a JSON array. */
export async function readKeepList(path: string): Promise<string[]> {
  const lines = withoutFence(await readAllLines(path));
  const rows = jsonRows(path, lines) ?? delimitedRows(path, lines);
  return entryRows(rows.filter(({ cells }) => cells.some((cell) => cell.trim() !== ""))).flatMap(
    ({ line, cells }) => {
      try {
        return cells.map((cell) => (keepPattern(cell.trim()) ? cell.trim() : tidy(cell))).filter(Boolean);
      } catch (error) {
        throw lineError(path, line, (error as SyntaxError).message);
      }
    },
  );
}
