import { LineBuffer, splitLines } from "./lines.js";
import { type ReadOptions, readText, withoutByteOrderMark } from "./read-text.js";

/** A file's text in blocks of whole lines, as it stands. Only the last line may lack its end. */
export async function* inWholeLines(path: string, pieces: AsyncIterable<string>): AsyncGenerator<string> {
  const buffer = new LineBuffer(path);
  for await (const piece of pieces) {
    const block = buffer.push(piece);
    if (block !== "") yield block;
  }
  if (buffer.rest !== "") yield buffer.rest;
}

/** A text file's lines in batches, without byte-order mark or line ends. Blank lines are kept. */
export async function* readLines(path: string, options: ReadOptions = {}): AsyncGenerator<string[]> {
  let first = true;
  for await (const block of inWholeLines(path, readText(path, options))) {
    yield splitLines(first ? withoutByteOrderMark(block) : block);
    first = false;
  }
}

/** All the lines of a file that is small enough to hold. */
export async function readAllLines(path: string): Promise<string[]> {
  const batches: string[][] = [];
  for await (const lines of readLines(path)) batches.push(lines);
  return batches.flat();
}
