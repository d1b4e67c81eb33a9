import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { decode } from "@msgpack/msgpack";
import type { WordPair } from "../../channel/learn-channel.js";
import { LonghandError } from "../../errors.js";
import { Named } from "../../model/facts.js";
import { fold } from "../../text/alphabet.js";
import { isWordLike } from "../../text/token.js";
import { tokenize } from "../../text/tokenizer.js";
import { Scorer } from "../../train/readings/score.js";
import { emptyFileError, ioError, warnOfFile } from "../files/file-errors.js";
import { readPairs } from "../files/lists.js";
import { readAllLines } from "../files/read-lines.js";
import { readTable } from "../files/read-table.js";
import { packageFile } from "../package-files.js";
import type { NameFile, RecipeExtras } from "./recipe.js";

// Readers of the lists that only training consults.

const ACRONYM_HEADING = /^(acronym|abbreviation|short ?form|term)s?$/i;
const PHRASE_HEADING = /^(phrase|expansion|meaning|definition|stands for|(full|long) ?form)s?$/i;
/** A separator as a spreadsheet writes it between two cells. In a phrase, a space follows a comma. */
const BETWEEN_CELLS = /[^\s,;|](?: *\t\s*|[,;|])[^\s,;|]/;

/** One phrase a line, as token keys with spaces between them. */
export async function readPhrases(path: string): Promise<string[]> {
  const lines = await readAllLines(path);
  const rows = lines.filter((line) => BETWEEN_CELLS.test(line));
  if (2 * rows.length > lines.filter((line) => /\p{L}/u.test(line)).length) {
    const problem =
      "this looks like a table, but each whole line is read as one phrase; keep only that column";
    warnOfFile(path, `line ${lines.indexOf(rows[0]) + 1}: ${problem}`);
  }
  return lines
    .map((line) => tokenize(line.normalize()).filter(isWordLike))
    .filter((words) => words.length > 1)
    .map((words) => words.map(({ key }) => key).join(" "));
}

/** Rows of a misspelling and its right forms, which have commas between them and share the row. */
export async function readMisspellings(path: string): Promise<WordPair[]> {
  return (await readPairs(path)).flatMap(({ noisy, canonical: rights }) => {
    const forms = rights.split(/ *, */).filter(Boolean);
    return forms.map((canonical) => ({ noisy, canonical, count: 1 / forms.length }));
  });
}

/** Rows of an acronym and its phrase. Brackets hold glosses and optional words, and braces hold alternatives. */
export async function readAcronyms(path: string): Promise<[string, string][]> {
  const rows = await readTable(path, { columns: [[ACRONYM_HEADING], [PHRASE_HEADING]], required: 2 });
  if (rows.length === 0) throw emptyFileError(path);
  return rows.flatMap(({ cells }) => {
    const [acronym, phrase] = cells.map((cell) => cell.toLowerCase());
    const plain = phrase
      .replace(/\(.*?\)|\[.*?]/g, "")
      .replace(/\s+/g, " ")
      .trim();
    const [braces = "", choices = ""] = /\{(.*?)}/.exec(plain) ?? [];
    return choices
      .split(",")
      .map((choice): [string, string] => [acronym, plain.replace(braces, choice).replace(/[,?!]/g, "")]);
  });
}

const NAMED = {
  surname: Named.Surname,
  place: Named.Place,
  given: Named.Given,
  brand: Named.Brand,
  word: Named.Word,
};

/** The words of lists with a name on each line. A word of a longer name is only as good as a surname. */
export async function readNames(lists: readonly NameFile[]): Promise<Map<string, Named>> {
  const names = new Map<string, Named>();
  for (const { file, kind } of lists) {
    for (const line of await readAllLines(file)) {
      // A dictionary has names and possessives too, which it says nothing new of.
      if (kind === "word" && !/^\p{Ll}+$/u.test(line)) continue;
      const words = fold(line.normalize()).match(/\p{L}[\p{L}']+/gu) ?? [];
      const named = words.length === 1 ? NAMED[kind] : Named.Surname;
      for (const word of words) names.set(word, Math.max(names.get(word) ?? Named.None, named));
    }
  }
  return names;
}

/** Reads wordfreq's gzipped file. After its header, each bin holds words a centibel rarer than the last. */
export function readFrequencies(path: string): Map<string, number> {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw ioError("read", path, error);
  }
  try {
    const [, ...lists] = decode(gunzipSync(bytes)) as string[][];
    return new Map(lists.flatMap((words, k) => words.map((word) => [word, 10 ** (-k / 100)] as const)));
  } catch {
    throw new LonghandError("FORMAT", `${path} is not one of wordfreq's .msgpack.gz lists`);
  }
}

export function scorerPath({ scorer }: RecipeExtras): string {
  return scorer ?? packageFile("models/readings.tsv", "train");
}

export async function readScorer(path: string): Promise<Scorer> {
  return new Scorer(path, (await readAllLines(path)).join("\n"));
}
