import { lineError } from "./file-errors.js";
import { countLineFeeds, type ReadOptions, readText, withoutByteOrderMark } from "./read-text.js";

/** The longest line or record, in UTF-16 units. */
export const MAX_LINE_LENGTH = 32_000_000;

const LINE_END = /\r\n?|\n/;

/** Regroups pieces of text into blocks of whole lines, ends included. Only the last may lack its end. */
export async function* wholeLines(pieces: AsyncIterable<string>, path: string): AsyncGenerator<string> {
  let rest = "";
  let line = 1;
  for await (const piece of pieces) {
    // A carriage return at the very end may be the first half of a CRLF.
    const end = piece.lastIndexOf("\n") + 1 || piece.slice(0, -1).lastIndexOf("\r") + 1;
    if (rest.length + (end > 0 ? piece.search(LINE_END) : piece.length) > MAX_LINE_LENGTH) {
      throw lineError(path, line, `longer than the limit of ${MAX_LINE_LENGTH} characters`, "LIMIT");
    }
    if (end > 0) {
      yield rest + piece.slice(0, end);
      line += countLineFeeds(piece);
      rest = "";
    }
    rest += piece.slice(end);
  }
  if (rest !== "") yield rest;
}

/** The lines of a block, without their ends: LF, CRLF or CR. */
export function splitLines(block: string): string[] {
  const lines = block.split(block.includes("\r") ? LINE_END : "\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** A text file's lines in batches, without byte-order mark or line ends. Blank lines are kept. */
export async function* readLines(path: string, options: ReadOptions = {}): AsyncGenerator<string[]> {
  let first = true;
  for await (const block of wholeLines(readText(path, options), path)) {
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
