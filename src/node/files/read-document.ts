import { LonghandError } from "../../errors.js";
import { MAX_LINE_LENGTH } from "../../text/batch.js";
import { fileName } from "./file-errors.js";

/** Holds a document of markup until it ends, since what a line means can depend on any other. */
export class DocumentBuffer {
  rest = "";

  constructor(private readonly path: string) {}

  /** As `LineBuffer.push`, but no piece completes anything. */
  push(piece: string): string {
    if (this.rest.length + piece.length > MAX_LINE_LENGTH) {
      const problem = `longer than the limit of ${MAX_LINE_LENGTH} characters for a document of markup`;
      throw new LonghandError("LIMIT", `${fileName(this.path)} is ${problem}`);
    }
    this.rest += piece;
    return "";
  }
}

export async function readDocument(path: string, pieces: AsyncIterable<string>): Promise<string> {
  const buffer = new DocumentBuffer(path);
  for await (const piece of pieces) buffer.push(piece);
  return buffer.rest;
}
