import { alignPair } from "../../evaluate/align-pair.js";
import type { GoldSentence } from "../../text/gold-sentence.js";
import { lineError } from "../files/file-errors.js";
import { cellSplitter } from "../files/list-rows.js";
import { looseName } from "../records/block.js";
import { HEADER_ROWS } from "../records/header-row.js";
import { tableBlocks } from "../records/table.js";

const COLUMNS = ["input", "expected"];
const PAIR_HEADER =
  /^(input|original|noisy|raw|source|before)\t(output|replacement|canonical|norm\w*|target|gold|clean|correct\w*|after)$/i;

/** Whether one of the first lines names both columns. */
export function hasPairHeader(lines: readonly string[]): boolean {
  return lines.slice(0, HEADER_ROWS).some((line) => {
    const names = line.split(/[\t,;|]/).map((cell) => looseName(cell.replaceAll('"', "")));
    return COLUMNS.every((column) => names.includes(column));
  });
}

/** Whether lines with a tab hold sentences, where MultiLexNorm's format has single tokens. */
export function holdsSentences(lines: readonly string[]): boolean {
  const rows = lines.filter((line) => /\S.*\t/.test(line));
  const spaced = rows.filter((line) => /\S +\S/.test(line.slice(0, line.indexOf("\t")))).length;
  const isOneBlock = !/\n\s*\n/.test(lines.join("\n").trim());
  return spaced > (isOneBlock ? 0 : rows.length / 4);
}

function pairAt(path: string, line: number, input: string, expected: string): GoldSentence {
  if (input.trim() !== "" && expected.trim() === "")
    throw lineError(path, line, "the expected text is missing");
  return alignPair(input, expected);
}

/** The columns `input` and `expected` of a CSV or TSV file. */
export async function parsePairTable(path: string, lines: readonly string[]): Promise<GoldSentence[]> {
  async function* source(): AsyncGenerator<string> {
    yield `${lines.join("\n")}\n`;
  }
  const sentences: GoldSentence[] = [];
  for await (const { texts, places = [] } of tableBlocks(path, source(), COLUMNS, {})) {
    for (let at = 0; at < texts.length; at += 2) {
      const [input, expected] = looseName(places[at].name) === "input" ? [at, at + 1] : [at + 1, at];
      sentences.push(pairAt(path, places[at].line, texts[input], texts[expected]));
    }
  }
  return sentences;
}

/** A sentence, a tab and its corrected copy on each line. */
export function parseBarePairs(path: string, lines: readonly string[]): GoldSentence[] {
  const split = cellSplitter("\t");
  const first = lines.findIndex((line) => line.trim() !== "");
  return lines.flatMap((line, index) => {
    const [input, expected = "", ...more] = split(line);
    if (line.trim() === "" || (index === first && PAIR_HEADER.test(`${input}\t${expected}`))) return [];
    if (!line.includes("\t") || more.some((cell) => cell.trim() !== ""))
      throw lineError(path, index + 1, 'expected two columns, or a header that names "input" and "expected"');
    return pairAt(path, index + 1, input, expected);
  });
}
