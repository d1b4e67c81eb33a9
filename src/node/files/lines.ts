import { MAX_LINE_LENGTH } from "../../text/batch.js";
import { lineError } from "./file-errors.js";
import { LineCounter } from "./line-counter.js";

const LINE_END = /\r\n?|\n/;

/** Regroups pieces of text into blocks of whole lines, ends included. */
export class LineBuffer {
  /** The text after the last line end. */
  rest = "";
  private readonly lines = new LineCounter();

  constructor(private readonly path: string) {}

  /** The lines that `piece` completes, or "". */
  push(piece: string): string {
    // A carriage return at the very end may be the first half of a CRLF.
    const end = piece.lastIndexOf("\n") + 1 || piece.slice(0, -1).lastIndexOf("\r") + 1;
    if (this.rest.length + (end > 0 ? piece.search(LINE_END) : piece.length) > MAX_LINE_LENGTH) {
      throw lineError(
        this.path,
        this.lines.line,
        `longer than the limit of ${MAX_LINE_LENGTH} characters`,
        "LIMIT",
      );
    }
    const block = end > 0 ? this.rest + piece.slice(0, end) : "";
    this.rest = end > 0 ? piece.slice(end) : this.rest + piece;
    this.lines.add(piece);
    return block;
  }
}

/** The lines of a block, and a function that puts the same line ends back on other lines. */
export function takeLines(block: string): { lines: string[]; rejoin: (lines: readonly string[]) => string } {
  const lines = splitLines(block);
  if (!block.includes("\r")) {
    return { lines, rejoin: (others) => others.join("\n") + (block.endsWith("\n") ? "\n" : "") };
  }
  const ends = block.match(new RegExp(LINE_END, "g")) ?? [];
  return { lines, rejoin: (others) => others.map((line, index) => line + (ends[index] ?? "")).join("") };
}

/** The lines of a block, without their ends: LF, CRLF or CR. */
export function splitLines(block: string): string[] {
  const lines = block.split(block.includes("\r") ? LINE_END : "\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}
