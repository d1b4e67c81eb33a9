import { parseSenses, type Sense } from "../../model/sense.js";
import { inLatestOrder, overrideEntry, tidy } from "../../normalizer/entries.js";
import { fold } from "../../text/alphabet.js";
import { emptyFileError, lineError } from "./file-errors.js";
import { type Row, WORD_HEADING } from "./list-rows.js";
import { readTable } from "./read-table.js";

export { readKeepList } from "./keep-list.js";

export interface Pair {
  noisy: string;
  canonical: string;
  count: number;
}

const SOURCE = [
  /^(original|noisy|source|from|input|raw|word|term|short(hand)?|abbr(ev(iation)?)?|acronym|slang)$/i,
  /^(original|word|term|short ?(form|hand)|abbr(ev(iation)?)?|acronym|typo|misspelling|wrong|find|before)s?\.?$/i,
];
const TARGET = [
  /^(replacement|canonical|target|to|output|clean|standard|long(hand)?|expansion|meaning|correct(ion)?|normali[sz]ed)$/i,
  /^((full|long|expanded|standard|correct(ed)?)( ?(form|name|text|word|term|spelling))?|stands for|replace( with)?|right|after)s?$/i,
  /^(replacement|expansion|meaning|correction|definition|description)s?$/i,
];
const COUNT = [/^(count|freq(uency)?|n)$/i];

/** The words of a list with one a line, in their own case. A second column, such as a count, is ignored. */
export async function readWordList(path: string): Promise<string[]> {
  const rows = await readTable(path, { columns: [[WORD_HEADING], COUNT], required: 1 });
  if (rows.length === 0) throw emptyFileError(path);
  return rows.map(({ cells }) => cells[0]);
}

/** Rows of noisy form, canonical form and an optional count, in lower case. */
export async function readPairs(path: string): Promise<Pair[]> {
  const rows = await readTable(path, { columns: [SOURCE, TARGET, COUNT], required: 2 });
  if (rows.length === 0) throw emptyFileError(path);
  return rows.map(({ line, cells: [noisy, canonical, count] }) => {
    // "1.200" is a thousand and more in some countries, so a point is only taken with an exponent or a lone zero.
    if (!/^(\d*|\d+\.0|\d(\.\d+)?e\+?\d\d?)$/i.test(count) || Number(count || 1) === 0) {
      throw lineError(
        path,
        line,
        `expected a count, in digits only and above zero, in the third column, but found "${count}"`,
      );
    }
    return { noisy: fold(noisy), canonical: fold(canonical), count: Number(count || 1) };
  });
}

/** What an overrides file says of each original. That is in lower case, but for an override such as "IT". */
export interface Answers {
  /** Its replacement as written. One that maps to itself is to be kept. */
  overrides: Map<string, string>;
  /** From the column `readings`, as in "black 0.7 | block": those among which context is to choose. */
  choices: Map<string, Sense[]>;
  /** Those with "?" as their readings, which takes back any answer of an earlier row, file or model. */
  cleared: Set<string>;
}

/** The later row wins, so that corrections can be appended. */
export async function readAnswers(path: string): Promise<Answers> {
  const rows = await readTable(path, { columns: [SOURCE, TARGET], required: 2, alternative: /^readings$/i });
  const keyOf = ({ cells }: Row): string => overrideEntry(cells[0], "")[0];
  const clearedAt = new Map(
    rows.filter(({ cells }) => cells[2] === "?").map((row) => [keyOf(row), row.line]),
  );
  const standing = rows.filter((row) => row.line > (clearedAt.get(keyOf(row)) ?? 0));
  const answers = standing.map(({ line, cells }): [string, string | Sense[]] => {
    const [original, replacement, choices] = cells;
    const [key, target] = overrideEntry(original, replacement);
    const senses = parseSenses(original, choices.split("|").map(tidy).filter(Boolean));
    if (choices !== "" && senses.length === 0)
      throw lineError(path, line, 'expected readings around "|", one of them with a share above 0');
    return choices === "" ? [key, target] : [fold(original), senses];
  });
  return latestAnswers(answers, new Set(clearedAt.keys()));
}

function latestAnswers(answers: readonly [string, string | Sense[]][], cleared: Set<string>): Answers {
  const latest = new Map(answers.map(([key, answer]) => [fold(key), answer]));
  const { overrides, choices }: Answers = { overrides: new Map(), choices: new Map(), cleared };
  for (const [key, answer] of inLatestOrder(answers)) {
    if (typeof answer !== typeof latest.get(fold(key))) continue;
    if (typeof answer === "string") overrides.set(key, answer);
    else choices.set(key, answer);
  }
  return { overrides, choices, cleared };
}

/** Several files' answers. The later file's answer for a form replaces an earlier one of the other sort too. */
export async function readAllAnswers(paths: readonly string[]): Promise<Answers> {
  const files = await Promise.all(paths.map(readAnswers));
  const standing = files.flatMap(({ overrides, choices }, at) =>
    [...overrides, ...choices].filter(
      ([key]) => !files.slice(at + 1).some(({ cleared }) => cleared.has(key)),
    ),
  );
  return latestAnswers(standing, new Set(files.flatMap(({ cleared }) => [...cleared])));
}
