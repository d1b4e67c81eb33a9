import { keepPattern, overrideEntry, tidy } from "../../normalizer/entries.js";
import { emptyFileError, lineError } from "./file-errors.js";
import { readAllLines } from "./read-lines.js";
import { readTable } from "./read-table.js";

export interface Pair {
  noisy: string;
  canonical: string;
  count: number;
}

const WORD = /^(words?|terms?|tokens?|keep)$/i;
const SOURCE =
  /^(original|noisy|source|from|input|raw|word|term|short(hand)?|abbr(ev(iation)?)?|acronym|slang)$/i;
const TARGET =
  /^(replacement|canonical|target|to|output|clean|standard|long(hand)?|expansion|meaning|correct(ion)?|normali[sz]ed)$/i;
const COUNT = /^(count|freq(uency)?|n)$/i;

/** The words of a list with one a line, in their own case. A second column, such as a count, is ignored. */
export async function readWordList(path: string): Promise<string[]> {
  const words = (await readTable(path, [WORD, COUNT], 1)).map(({ cells }) => cells[0]);
  if (words.length === 0) throw emptyFileError(path);
  return words;
}

/** Rows of noisy form, canonical form and an optional count, in lower case. */
export async function readPairs(path: string): Promise<Pair[]> {
  const rows = await readTable(path, [SOURCE, TARGET, COUNT], 2);
  if (rows.length === 0) throw emptyFileError(path);
  return rows.map(({ line, cells: [noisy, canonical, count] }) => {
    // "1.200" is a thousand and more in some countries, so a point is only taken with an exponent.
    if (!/^(\d*|\d(\.\d+)?e\+?\d\d?)$/i.test(count) || Number(count || 1) === 0) {
      throw lineError(
        path,
        line,
        `expected a count, in digits only and above zero, in the third column, but found "${count}"`,
      );
    }
    return { noisy: noisy.toLowerCase(), canonical: canonical.toLowerCase(), count: Number(count || 1) };
  });
}

/**
 * Maps each original, in lower case, to its replacement as written. An original that maps to itself is to
 * be kept. Of two rows for one original the later wins, so that corrections can be appended.
 */
export async function readOverrides(path: string): Promise<Map<string, string>> {
  const rows = await readTable(path, [SOURCE, TARGET], 2);
  return new Map(rows.map(({ cells: [original, replacement] }) => overrideEntry(original, replacement)));
}

/** The entries of a keep list, one a line: words, phrases and /patterns/. */
export async function readKeepList(path: string): Promise<string[]> {
  return (await readAllLines(path)).flatMap((line, index) => {
    try {
      const entry = keepPattern(line.trim()) ? line.trim() : tidy(line);
      return entry === "" ? [] : [entry];
    } catch (error) {
      throw lineError(path, index + 1, (error as SyntaxError).message);
    }
  });
}
