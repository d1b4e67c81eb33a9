import { Transform, type TransformCallback } from "node:stream";
import { LonghandError } from "../errors.js";
import type { TextFormat } from "../normalizer/call-options.js";
import { LineBuffer, takeLines } from "./files/lines.js";
import { DocumentBuffer } from "./files/read-document.js";

/** A stream of UTF-8 text that maps each line, or all of a document of markup. Chunks may be cut anywhere. */
export function textStream(mapTexts: (texts: string[]) => Promise<string[]>, format: TextFormat): Transform {
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  const buffer = new (format === "text" ? LineBuffer : DocumentBuffer)("the stream");

  function decode(bytes?: Buffer): string {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch (cause) {
      throw new LonghandError("FORMAT", "the stream is not UTF-8 text", { cause });
    }
  }

  async function mapBlock(bytes?: Buffer): Promise<string | undefined> {
    const block = buffer.push(decode(bytes)) + (bytes ? "" : buffer.rest);
    if (block === "") return undefined;
    if (format !== "text") return (await mapTexts([block]))[0];
    const { lines, rejoin } = takeLines(block);
    return rejoin(await mapTexts(lines));
  }

  const step = (done: TransformCallback, bytes?: Buffer) =>
    mapBlock(bytes).then((text) => done(null, text), done);
  return new Transform({
    encoding: "utf8",
    transform: (bytes: Buffer, _encoding, done) => void step(done, bytes),
    flush: (done) => void step(done),
  });
}
