import { COUNTED, type GoldSentence, parseGold } from "../evaluate/gold.js";
import { emptyFileError, fileName } from "./files/file-errors.js";
import { splitLines } from "./files/lines.js";
import { decodeText, readBytes, withoutByteOrderMark } from "./files/read-text.js";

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

export async function readGold(path: string): Promise<GoldSentence[]> {
  const sentences = parseGold(fileName(path), await readGoldLines(path));
  if (sentences.length === 0) throw emptyFileError(path);
  const composed = (tokens: string[]) => tokens.map((token) => token.normalize());
  return sentences.map(({ input, output }) => ({ input: composed(input), output: composed(output) }));
}
