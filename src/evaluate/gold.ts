import { LonghandError } from "../errors.js";

/** Tokens and their right forms. A form may hold several words, or be blank after a merge. */
export interface GoldSentence {
  input: string[];
  output: string[];
}

/** How a file in LexNorm's format starts. */
export const COUNTED = /^\s*\d+[ \t]*[\r\n]+[^\t\r\n]+\t\w+\t/;
const MASK = /<[a-z]+>/;
const HEADER = /^(input|original|noisy|raw|source)\t(output|replacement|canonical|norm\w*|target|gold)$/i;

const isTokens = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((token) => typeof token === "string");

/** W-NUT 2015: an array of objects with `input` and `output` arrays. */
function parseJson(name: string, text: string): GoldSentence[] {
  let records: Partial<GoldSentence>[];
  try {
    records = JSON.parse(text);
  } catch (cause) {
    const reason = (cause as SyntaxError).message.replace(/\s+/g, " ");
    throw new LonghandError("FORMAT", `${name} is not valid JSON: ${reason}`, { cause });
  }
  return records.map((record, index) => {
    const { input, output } = record ?? {};
    if (isTokens(input) && isTokens(output) && input.length === output.length) return { input, output };
    const problem = 'expected "input" and "output" arrays of strings, equal in length';
    throw new LonghandError("FORMAT", `${name}, sentence ${index + 1}: ${problem}`);
  });
}

/**
 * A token a line. MultiLexNorm has two columns, and a blank line between sentences.
 * LexNorm has a tag between the two, and a count of tokens above each sentence.
 */
function parseColumns(name: string, lines: readonly string[]): GoldSentence[] {
  const start = lines.findIndex((line) => line.trim() !== "");
  const isCount = (line: string) => /^\d+\s*$/.test(line);
  const counted = COUNTED.test(lines.slice(start, start + 2).join("\n"));
  const width = counted ? 3 : 2;
  const mayMerge = !counted && lines.some((line) => /\S\t+\S/.test(line));
  const sentences: GoldSentence[] = [{ input: [], output: [] }];
  lines.forEach((line, index) => {
    if (line.trim() === "" || (counted && isCount(line)) || (index === start && HEADER.test(line))) {
      sentences.push({ input: [], output: [] });
      return;
    }
    const cells = line.split("\t").map((cell) => cell.trim());
    // MultiLexNorm's own reader takes a token alone on its line as merged into the one before.
    if (mayMerge && cells.length === 1 && !/\s/.test(cells[0])) cells.push("");
    if (cells.length < width || cells.slice(width).some(Boolean)) {
      const columns = counted ? "a token, a tag and its right form" : "a token and its right form";
      throw new LonghandError("FORMAT", `${name}, line ${index + 1}: expected ${columns}, separated by tabs`);
    }
    const sentence = sentences[sentences.length - 1];
    sentence.input.push(cells[0]);
    sentence.output.push(cells[width - 1]);
  });
  return sentences;
}

/** A quotation mark is a token like any other, unless a table's writer has put every cell in them. */
function unquoted(lines: readonly string[]): readonly string[] {
  const cellsOf = (line: string) => line.split("\t");
  if (!lines.every((line) => cellsOf(line).every((cell) => /^(".*")?$/.test(cell)))) return lines;
  const unquote = (cell: string) => cell.slice(1, -1).replaceAll('""', '"');
  return lines.map((line) => cellsOf(line).map(unquote).join("\t"));
}

/** Labelled sentences in any of the three public formats. A form with a mask such as <id> is no change. */
export function parseGold(name: string, lines: readonly string[]): GoldSentence[] {
  const text = lines.join("\n").trim();
  const parsed = /^\[\s*(\{\s*"|\]$)/.test(text)
    ? parseJson(name, text)
    : parseColumns(name, unquoted(lines));
  const sentences = parsed.filter(({ input }) => input.length > 0);
  return sentences.map(({ input, output }) => ({
    input,
    output: output.map((form, index) => (MASK.test(form) ? input[index] : form)),
  }));
}
