import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { isMainThread } from "node:worker_threads";
import { LonghandError } from "../../errors.js";
import { strictDecoders, textBeforeFault } from "./decoding.js";
import { emptyFileError, fileName, ioError, lineError, STANDARD_INPUT } from "./file-errors.js";
import { LineCounter } from "./line-counter.js";
import { conversionCheck, problemOfStart } from "./wrong-encoding.js";

export interface ReadOptions {
  /**
   * A WHATWG encoding label, such as "windows-1252" or "utf-16le". Without one the text is UTF-8, and errors do
   * not advise --encoding, which does not reach such a file.
   */
  encoding?: string;
}

export const BYTE_ORDER_MARK = "\uFEFF";
const CHUNK_BYTES = 1 << 16;

export function isGzipped(path: string): boolean {
  return /\.gz$/i.test(path);
}

/** A file's bytes, unpacked if its name ends in .gz. */
export async function* readBytes(path: string): AsyncGenerator<Buffer> {
  if (path === STANDARD_INPUT && !isMainThread) {
    throw new LonghandError("USAGE", "training reads files, not standard input");
  }
  try {
    let source: Readable =
      path === STANDARD_INPUT ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
    if (isGzipped(path)) {
      const { createGunzip } = await import("node:zlib");
      // The pipeline destroys its last stream with any error, which the loop below then throws.
      source = pipeline(source, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
    }
    yield* source;
  } catch (error) {
    throw ioError("read", path, error);
  }
}

/** NUL is valid UTF-8, but only binary files and UTF-16 are full of it. */
function isFullOfNul(text: string): boolean {
  const sample = text.slice(0, 4096);
  return sample.split("\0").length > 4 + sample.length / 16;
}

/**
 * A file's text in pieces of any length, with its byte-order mark. Bytes that are not text in the encoding
 * are an error, and so is an empty file. Standard input may be empty.
 */
export function readText(path: string, options: ReadOptions = {}): AsyncGenerator<string> {
  return decodeText(path, readBytes(path), options);
}

/** As `readText`, from the file's bytes. */
export async function* decodeText(
  path: string,
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  { encoding }: ReadOptions = {},
): AsyncGenerator<string> {
  const newDecoder = await strictDecoders(encoding ?? "utf-8");
  const decoder = newDecoder();
  const adjustable = encoding !== undefined;
  const problem = `not ${decoder.encoding} text; save it as UTF-8${adjustable ? ", or name its encoding with --encoding" : ""}`;
  const lines = new LineCounter();
  const problemOfConversion = conversionCheck(decoder.encoding);
  let empty = true;
  const decode = (bytes?: Buffer): string => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      if (bytes) lines.add(textBeforeFault(bytes, newDecoder));
      throw lineError(path, lines.line, problem);
    }
  };
  for await (const bytes of chunks) {
    const misfit =
      (empty && (await problemOfStart(bytes, decoder.encoding, adjustable))) || problemOfConversion(bytes);
    if (misfit) throw new LonghandError("FORMAT", `${fileName(path)} ${misfit}`);
    const text = decode(bytes);
    if (text === "") continue;
    if (empty && isFullOfNul(text)) throw new LonghandError("FORMAT", `${fileName(path)} is ${problem}`);
    empty = false;
    lines.add(text);
    yield text;
  }
  const rest = decode();
  if (rest !== "") yield rest;
  else if (empty && path !== STANDARD_INPUT) throw emptyFileError(path);
}

export function withoutByteOrderMark(text: string): string {
  return text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text;
}
