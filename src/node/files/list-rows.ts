import { LonghandError } from "../../errors.js";
import { fileName } from "./file-errors.js";

export interface Row {
  line: number;
  cells: string[];
}

/** How far down a header may stand, below titles and blank lines. */
export const HEADER_ROWS = 10;
export const WORD_HEADING = /^(words?|terms?|tokens?|keep)$/i;
/** Excel's way to name a file's separator, on its first line. */
export const SEPARATOR_HINT = /^sep=[,;|\t][,;|\t]*$/;

/** A quote is only special around a whole cell: dictionaries hold bare ones, and no cell spans lines. */
export function cellSplitter(separator: string): (line: string) => string[] {
  const cell = new RegExp(
    `[${separator}](?: *"((?:[^"]|"")*)" *(?=[${separator}]|$)|([^${separator}]*))`,
    "g",
  );
  return (line) =>
    line.includes('"')
      ? Array.from(
          `${separator}${line}`.matchAll(cell),
          ([, quoted, bare]) => bare ?? quoted.replaceAll('""', '"'),
        )
      : line.split(separator);
}

const JSON_START = /^\s*([[{][\s[{]*"|\{\s*\}\s*$|\[\s*\]\s*$)/;

const isScalar = (value: unknown): boolean => typeof value !== "object" || value === null;

function rowsOfJson(value: object): unknown[][] {
  if (!Array.isArray(value)) return Object.entries(value);
  if (value.some((item) => isScalar(item) || Array.isArray(item))) return value.map((item) => [item].flat());
  const names = [...new Set(value.flatMap(Object.keys))];
  return [names, ...value.map((item) => names.map((name) => item[name]))];
}

/**
 * The rows of a list that is written as JSON: an object's entries, an array's items, or an array of objects under
 * their keys as a header. `line` counts the items. Undefined if the text is not JSON.
 */
export function jsonRows(path: string, lines: readonly string[]): Row[] | undefined {
  const text = lines.join("\n");
  if (!JSON_START.test(text)) return undefined;
  let rows: unknown[][];
  try {
    rows = rowsOfJson(JSON.parse(text));
  } catch (cause) {
    const reason = (cause as Error).message.replace(/\s+/g, " ");
    throw new LonghandError("FORMAT", `${fileName(path)} is not valid JSON: ${reason}`, { cause });
  }
  return rows.map((cells, index) => {
    if (cells.every(isScalar)) return { line: index + 1, cells: cells.map((cell) => String(cell ?? "")) };
    throw new LonghandError("FORMAT", `${fileName(path)}, item ${index + 1}: expected text, not nested JSON`);
  });
}
