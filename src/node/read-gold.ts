import { COUNTED, type GoldSentence, parseGold } from "../evaluate/gold.js";
import { emptyFileError, fileName } from "./files/file-errors.js";
import { readAllLines, splitLines } from "./files/read-lines.js";
import { readBytes } from "./files/read-text.js";

/** LexNorm1.2 is published with characters cut short, so its format alone is not decoded strictly. */
async function readGoldLines(path: string): Promise<string[]> {
  const chunks: Buffer[] = [];
  for await (const chunk of readBytes(path)) chunks.push(chunk);
  const text = new TextDecoder().decode(Buffer.concat(chunks));
  // Reading again names the line of a fault. Sound text is read once, so that it may come from a pipe.
  return COUNTED.test(text) || !/[\ufffd\0]/.test(text) ? splitLines(text) : readAllLines(path);
}

export async function readGold(path: string): Promise<GoldSentence[]> {
  const sentences = parseGold(fileName(path), await readGoldLines(path));
  if (sentences.length === 0) throw emptyFileError(path);
  return sentences;
}
