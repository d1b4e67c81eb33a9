import { invalidArgument, LonghandError } from "../errors.js";
import type { Glossary, Pack, Term } from "../layer/build/contents.js";
import { parseSenses, type Sense } from "../model/sense.js";
import { fold } from "../text/alphabet.js";
import { isText } from "./check-options.js";
import { tidy } from "./entries.js";

/** The packs in the package's folder `domains/`. */
export const PACKAGED_DOMAINS: readonly string[] = ["support", "maintenance"];
/** A pack's files. Only the first must be there. */
export const PACK_FILES = ["glossary.tsv", "words.txt", "notes.tsv", "pairs.tsv"] as const;

export type GivenOverrides =
  ReadonlyMap<string, string | readonly string[]> | Readonly<Record<string, string | readonly string[]>>;

/** Parts the `overrides` of `loadNormalizer` into replacements, and forms with an array of readings. */
export function partOverrides(given: GivenOverrides): {
  replacements: Map<string, string>;
  readings: Glossary;
} {
  const replacements = new Map<string, string>();
  const readings = new Map<string, Sense[]>();
  for (const [original, answer] of given instanceof Map ? given : Object.entries(given)) {
    if (!Array.isArray(answer)) {
      replacements.set(original, answer);
      continue;
    }
    if (!isText(original)) throw invalidArgument("an override's original", "some text", original);
    const senses = answer.every(isText) ? parseSenses(tidy(original), answer.map(tidy)) : [];
    if (senses.length === 0)
      throw invalidArgument(`the override of "${original}"`, "some text, or an array of readings", answer);
    readings.set(fold(tidy(original)), senses);
  }
  return { replacements, readings };
}

/** A count follows a tab. After another separator it is a count only if the rows mostly have one: "iPhone 15". */
const AFTER_TAB = /\t *(\d+)\s*$/;
const AFTER_ANY = /[\t,; ] *(\d+)\s*$/;
const MOSTLY = 0.9;

/** The terms of a vocabulary's lines. */
export function termsOf(lines: readonly string[]): Term[] {
  const filled = lines.filter((line) => line.trim() !== "");
  const counted = filled.reduce((sum, line) => sum + Number(AFTER_ANY.test(line.slice(-32))), 0);
  const pattern = counted > 1 && counted + 1 >= MOSTLY * filled.length ? AFTER_ANY : AFTER_TAB;
  return filled.map((line) => {
    const [tail = "", count = 1] = pattern.exec(line.slice(-32)) ?? [];
    return [
      line.slice(0, line.length - tail.length).normalize("NFC"),
      Math.max(1, Math.min(1e15, Number(count))),
    ];
  });
}

export function vocabularyOf(given: unknown, expected: string): Term[] {
  if (!Array.isArray(given) || !given.every((entry) => typeof entry === "string"))
    throw invalidArgument("vocabulary", expected, given);
  return termsOf(given);
}

/** The rows of plain tab-separated text, under a header that starts with these names. */
function rowsOf(folder: string, file: string, text: string, names: readonly string[]): string[][] {
  const rows = text
    .split(/\r?\n/)
    .filter((line) => line !== "")
    .map((line) => line.split("\t"));
  const isWhole = rows.every((cells) => names.every((_, at) => cells[at]));
  if (rows.length === 0 || (isWhole && names.every((name, at) => rows[0][at] === name))) return rows.slice(1);
  throw new LonghandError(
    "FORMAT",
    `${folder}${file}: expected the columns ${names.join(", ")}, between tabs`,
  );
}

/** Most rows have one reading and no share, and a pack loads sooner for not parsing those. */
function sensesOf(form: string, readings: string): Sense[] {
  if (readings !== form && !/[|\d]/.test(readings)) return [{ text: readings.trim(), share: 1 }];
  return parseSenses(
    form,
    readings.split("|").map((reading) => reading.trim()),
  );
}

/** A pack from the texts of its PACK_FILES as the package writes them, in plain UTF-8. A missing one is empty. */
export function parsePack(folder: string, [glossary, words, notes, pairs]: readonly string[]): Pack {
  const forms = new Map<string, Sense[]>();
  for (const [form, readings] of rowsOf(folder, PACK_FILES[0], glossary, ["original", "readings"]))
    forms.set(fold(form), sensesOf(form, readings));
  return {
    glossary: forms,
    words: termsOf(words.split("\n")),
    notes: rowsOf(folder, PACK_FILES[2], notes, ["topic", "text"]).map(([topic, text]) => [topic, text]),
    pairs: rowsOf(folder, PACK_FILES[3], pairs, ["topic", "first", "second", "count"]).map((cells) => [
      cells[0],
      cells[1],
      cells[2],
      Number(cells[3]) > 0 ? Number(cells[3]) : 1,
    ]),
  };
}
