import { invalidArgument } from "../errors.js";
import { isText } from "./check-options.js";

/** Normal form C, straight apostrophes and single spaces. */
export function tidy(text: string): string {
  return text.normalize("NFC").replace(/[‘’ʼ]/g, "'").replace(/\s+/g, " ").trim();
}

export function overrideEntry(original: string, replacement: string): [string, string] {
  const key = original.toLowerCase();
  return [key, replacement === original ? key : replacement];
}

export const PATTERN_ENTRY = /^\/(.+)\/([dgimsuvy]*)$/;

/** The pattern of a keep list's entry, if it is written as /pattern/flags. Throws a SyntaxError if it is bad. */
export function keepPattern(entry: string): RegExp | undefined {
  const parts = PATTERN_ENTRY.exec(entry);
  return parts ? new RegExp(parts[1], parts[2]) : undefined;
}

export function overridesOf(
  overrides: ReadonlyMap<string, string> | Readonly<Record<string, string>>,
): Map<string, string> {
  const entries: unknown[][] = overrides instanceof Map ? [...overrides] : Object.entries(overrides);
  return new Map(
    entries.map(([original, replacement]) => {
      if (!isText(original)) throw invalidArgument("an override's original", "some text", original);
      if (!isText(replacement))
        throw invalidArgument(`the override of "${original}"`, "some text", replacement);
      return overrideEntry(tidy(original), tidy(replacement));
    }),
  );
}

export function keepListOf(keep: unknown): (string | RegExp)[] {
  if (!Array.isArray(keep)) throw invalidArgument("keep", "a path or an array of words and patterns", keep);
  return keep.map((entry: unknown) => {
    if (entry instanceof RegExp) return entry;
    if (!isText(entry)) throw invalidArgument("keep", "a word or a pattern", entry);
    try {
      return keepPattern(entry) ?? tidy(entry);
    } catch {
      throw invalidArgument("keep", "a valid pattern", entry);
    }
  });
}
