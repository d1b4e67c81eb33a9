import { COUNTED, parseTokenLines } from "../evaluate/gold.js";
import type { GoldSentence } from "../text/gold-sentence.js";
import { emptyFileError, fileName, warnOfFile } from "./files/file-errors.js";
import { splitLines } from "./files/lines.js";
import { withoutFence } from "./files/list-rows.js";
import { decodeText, readBytes, withoutByteOrderMark } from "./files/read-text.js";
import { JSON_GOLD, parseJsonGold } from "./gold/json-gold.js";
import { hasPairHeader, holdsSentences, parseBarePairs, parsePairTable } from "./gold/table-gold.js";

/** LexNorm1.2 is published with characters cut short, so its format alone is not decoded strictly. */
async function readGoldLines(path: string): Promise<string[]> {
  const chunks: Buffer[] = [];
  for await (const chunk of readBytes(path)) chunks.push(chunk);
  const text = new TextDecoder().decode(Buffer.concat(chunks));
  if (COUNTED.test(text)) return splitLines(text);
  let strict = "";
  for await (const piece of decodeText(path, chunks)) strict += piece;
  return splitLines(withoutByteOrderMark(strict));
}

async function parseGold(path: string, lines: readonly string[]): Promise<GoldSentence[]> {
  const text = lines.join("\n");
  if (JSON_GOLD.test(text)) return parseJsonGold(path, lines);
  if (hasPairHeader(lines)) return parsePairTable(path, lines);
  if (!COUNTED.test(text) && holdsSentences(lines)) return parseBarePairs(path, lines);
  const sentences = parseTokenLines(fileName(path), lines).filter(({ input }) => input.length > 0);
  if (sentences.length === 1 && sentences[0].input.length > 1 && !/\.norm(\.gz)?$/i.test(path)) {
    const advice = 'if each row stands alone, head the columns "input" and "expected"';
    warnOfFile(path, `with no blank line, is read as one sentence, a token on each line; ${advice}`);
  }
  return sentences;
}

/** Labelled text in any format that `eval` and `--gold` take, told apart by content. */
export async function readGold(path: string): Promise<GoldSentence[]> {
  const sentences = (await parseGold(path, withoutFence(await readGoldLines(path)))).filter(
    ({ input }) => input.length > 0,
  );
  if (sentences.length === 0) throw emptyFileError(path);
  const composed = (tokens: string[]) => tokens.map((token) => token.normalize());
  return sentences.map((each) => ({ ...each, input: composed(each.input), output: composed(each.output) }));
}
