import { invalidArgument } from "../errors.js";
import { fold } from "../text/alphabet.js";
import { isText } from "./check-options.js";

/** Normal form C, straight apostrophes and single spaces. */
export function tidy(text: string): string {
  return text.normalize("NFC").replace(/[‘’ʼ]/g, "'").replace(/\s+/g, " ").trim();
}

/** One word whose capitals no place in a sentence explains, as in "IT", "SoC" or "A". */
export const hasOwnCapitals = (original: string): boolean => /^(\p{Lu}$|(?=\S*$)\S+\p{Lu})/u.test(original);

/** An original is put in lower case, unless its capitals may set it apart from an ordinary word. */
export function overrideEntry(original: string, replacement: string): [string, string] {
  const key = hasOwnCapitals(original) ? original : fold(original);
  return [key, replacement === original || replacement === fold(original) ? key : replacement];
}

/** A map in the order in which each key was last given, so that the later of "cx" and "CX" can win. */
export function inLatestOrder<Value>(entries: Iterable<readonly [string, Value]>): Map<string, Value> {
  const map = new Map<string, Value>();
  for (const [key, value] of entries) {
    map.delete(key);
    map.set(key, value);
  }
  return map;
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
  return inLatestOrder(
    entries.map(([original, replacement]) => {
      if (!isText(original)) throw invalidArgument("an override's original", "some text", original);
      const expected = Array.isArray(replacement)
        ? "some text, as only loadNormalizer takes readings"
        : "some text";
      if (!isText(replacement)) throw invalidArgument(`the override of "${original}"`, expected, replacement);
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
