import { LonghandError } from "../errors.js";
import { emptyFileError, lineError } from "../node/files/file-errors.js";
import { readAllLines, splitLines } from "../node/files/read-lines.js";
import { readBytes } from "../node/files/read-text.js";

/** Tokens and their right forms. A form may hold several words, or be blank after a merge. */
export interface GoldSentence {
  input: string[];
  output: string[];
}

const COUNTED = /^\s*\d+[ \t]*[\r\n]+[^\t\r\n]+\t\w+\t/;
const MASK = /<[a-z]+>/;
const HEADER = /^(input|original|noisy|raw|source)\t(output|replacement|canonical|norm\w*|target|gold)$/i;

const isTokens = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((token) => typeof token === "string");

/** W-NUT 2015: an array of objects with `input` and `output` arrays. */
function parseJson(path: string, text: string): GoldSentence[] {
  let records: Partial<GoldSentence>[];
  try {
    records = JSON.parse(text);
  } catch (cause) {
    const reason = (cause as SyntaxError).message.replace(/\s+/g, " ");
    throw new LonghandError("FORMAT", `${path} is not valid JSON: ${reason}`, { cause });
  }
  return records.map((record, index) => {
    const { input, output } = record ?? {};
    if (isTokens(input) && isTokens(output) && input.length === output.length) return { input, output };
    const problem = 'expected "input" and "output" arrays of strings, equal in length';
    throw new LonghandError("FORMAT", `${path}, sentence ${index + 1}: ${problem}`);
  });
}

/**
 * A token a line. MultiLexNorm has two columns, and a blank line between sentences.
 * LexNorm has a tag between the two, and a count of tokens above each sentence.
 */
function parseColumns(path: string, lines: readonly string[]): GoldSentence[] {
  const start = lines.findIndex((line) => line.trim() !== "");
  const isCount = (line: string) => /^\d+\s*$/.test(line);
  const counted = COUNTED.test(lines.slice(start, start + 2).join("\n"));
  const width = counted ? 3 : 2;
  const sentences: GoldSentence[] = [{ input: [], output: [] }];
  lines.forEach((line, index) => {
    if (line.trim() === "" || (counted && isCount(line)) || (index === start && HEADER.test(line))) {
      sentences.push({ input: [], output: [] });
      return;
    }
    const cells = line.split("\t").map((cell) => cell.trim());
    if (cells.length < width || cells.slice(width).some(Boolean)) {
      const columns = counted ? "a token, a tag and its right form" : "a token and its right form";
      throw lineError(path, index + 1, `expected ${columns}, separated by tabs`);
    }
    const sentence = sentences[sentences.length - 1];
    sentence.input.push(cells[0]);
    sentence.output.push(cells[width - 1]);
  });
  return sentences;
}

/** LexNorm1.2 is published with characters cut short, so its format alone is not decoded strictly. */
async function readGoldLines(path: string): Promise<string[]> {
  const chunks: Buffer[] = [];
  for await (const chunk of readBytes(path)) chunks.push(chunk);
  const text = new TextDecoder().decode(Buffer.concat(chunks));
  // Reading again names the line of a fault. Sound text is read once, so that it may come from a pipe.
  return COUNTED.test(text) || !/[\ufffd\0]/.test(text) ? splitLines(text) : readAllLines(path);
}

/** Reads labelled sentences in any of the three public formats. A form with a mask such as <id> is no change. */
export async function readGold(path: string): Promise<GoldSentence[]> {
  const lines = await readGoldLines(path);
  const text = lines.join("\n").trim();
  if (text === "") throw emptyFileError(path);
  const parsed = /^\[\s*(\{\s*"|\]$)/.test(text) ? parseJson(path, text) : parseColumns(path, lines);
  const sentences = parsed.filter(({ input }) => input.length > 0);
  if (sentences.length === 0) throw emptyFileError(path);
  return sentences.map(({ input, output }) => ({
    input,
    output: output.map((form, index) => (MASK.test(form) ? input[index] : form)),
  }));
}
