import { LonghandError } from "../../errors.js";
import { fileName } from "./file-errors.js";

export interface Row {
  line: number;
  cells: string[];
  /** Set where the file's syntax settles it. */
  isHeader?: boolean;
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

/** A language model puts a fence of backticks around its reply. Emptying those lines keeps the others' numbers. */
export function withoutFence(lines: readonly string[]): readonly string[] {
  const [first, last] = [lines.findIndex(Boolean), lines.findLastIndex(Boolean)];
  const isFenced = first < last && /^```\w*$/.test(lines[first].trim()) && lines[last].trim() === "```";
  return isFenced ? lines.with(first, "").with(last, "") : lines;
}

const JSON_START = /^\s*([[{][\s[{]*"|\{\s*\}\s*$|\[\s*\]\s*$)/;

const isScalar = (value: unknown): boolean => typeof value !== "object" || value === null;

function tableOfJson(value: object): { rows: unknown[][]; hasHeader?: boolean } {
  if (!Array.isArray(value)) return { rows: Object.entries(value), hasHeader: false };
  if (value.some((item) => isScalar(item) || Array.isArray(item)))
    return { rows: value.map((item) => [item].flat()) };
  const names = [...new Set(value.flatMap(Object.keys))];
  return { rows: [names, ...value.map((item) => names.map((name) => item[name]))], hasHeader: true };
}

/**
 * The rows of a list that is written as JSON: an object's entries, an array's items, or an array of objects under
 * their keys as a header. `line` counts the items. Undefined if the text is not JSON.
 */
export function jsonRows(path: string, lines: readonly string[]): Row[] | undefined {
  const text = lines.join("\n");
  if (!JSON_START.test(text)) return undefined;
  let table: ReturnType<typeof tableOfJson>;
  try {
    table = tableOfJson(JSON.parse(text));
  } catch (cause) {
    const reason = (cause as Error).message.replace(/\s+/g, " ");
    throw new LonghandError("FORMAT", `${fileName(path)} is not valid JSON: ${reason}`, { cause });
  }
  return table.rows.map((cells, index) => {
    const isHeader = index === 0 && table.hasHeader;
    if (cells.every(isScalar))
      return { line: index + 1, cells: cells.map((cell) => String(cell ?? "")), isHeader };
    throw new LonghandError("FORMAT", `${fileName(path)}, item ${index + 1}: expected text, not nested JSON`);
  });
}
