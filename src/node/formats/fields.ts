import { LonghandError } from "../../errors.js";

// The research toolkits' text formats: fields between spaces or tabs. Other white space is part of a word.

const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const INFINITE = /^[-+]?inf(?:inity)?$/i;

export function splitFields(line: string): string[] {
  return line.match(/[^ \t]+/g) ?? [];
}

/** A field as an error message shows it. */
export function quoted(field: string): string {
  return JSON.stringify(field.slice(0, 40));
}

/** A decimal number or an infinity. `fail` makes the error for anything else. */
export function parseDecimal(field: string, fail: (problem: string) => Error): number {
  if (DECIMAL.test(field)) return Number(field);
  if (INFINITE.test(field)) return field.startsWith("-") ? -Infinity : Infinity;
  if (DECIMAL.test(field.replace(",", "."))) throw fail(`${quoted(field)} has a decimal comma; use a point`);
  throw fail(`expected a number, but found ${quoted(field)}`);
}

/** The word, if it can be written as one field of `format`. */
export function asField(word: string, format: string): string {
  if (/^[^ \t\r\n]+$/.test(word)) return word;
  throw new LonghandError(
    "FORMAT",
    `${format} cannot hold the word ${quoted(word)}, which is empty or has a space`,
  );
}
