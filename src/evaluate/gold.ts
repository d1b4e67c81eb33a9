import { LonghandError } from "../errors.js";
import type { GoldSentence } from "../text/gold-sentence.js";

/** How a file in LexNorm's format starts. */
export const COUNTED = /^\s*\d+[ \t]*[\r\n]+[^\t\r\n]+\t\w+\t/;
const MASK = /<[a-z]+>/;
const HEADER = /^(input|original|noisy|raw|source)\t(output|replacement|canonical|norm\w*|target|gold)$/i;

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
      throw new LonghandError(
        "FORMAT",
        `${name}, line ${index + 1}: expected ${columns}, separated by tabs; pairs of sentences need a header that names "input" and "expected"`,
      );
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

/** A form with a mask such as <id> is no change. */
export function withoutMasks({ input, output }: GoldSentence): GoldSentence {
  return { input, output: output.map((form, index) => (MASK.test(form) ? input[index] : form)) };
}

/** Labelled sentences with a token on each line. */
export function parseTokenLines(name: string, lines: readonly string[]): GoldSentence[] {
  return parseColumns(name, unquoted(lines)).map(withoutMasks);
}
