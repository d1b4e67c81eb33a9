import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { TextDecoder } from "node:util";
import { isMainThread } from "node:worker_threads";
import { invalidArgument, LonghandError } from "../../errors.js";
import { emptyFileError, fileName, ioError, lineError, STANDARD_INPUT } from "./file-errors.js";

export interface ReadOptions {
  /** A WHATWG encoding label, such as "windows-1252" or "utf-16le". The default is UTF-8. */
  encoding?: string;
}

export const BYTE_ORDER_MARK = "\uFEFF";
const CHUNK_BYTES = 1 << 16;
const LINE_FEED = 10;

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

export function countLineFeeds(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

function strictDecoder(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
  } catch {
    throw invalidArgument("encoding", "an encoding such as utf-8, windows-1252 or utf-16le", encoding);
  }
}

/** How many lines of a chunk that failed to decode come before the fault. */
function linesBeforeFault(bytes: Buffer, encoding: string): number {
  // The chunk may begin within a character, so its first line is blamed only if no other fails.
  let start = bytes.indexOf(LINE_FEED) + 1;
  for (let lines = 1; start > 0; lines++) {
    const end = bytes.indexOf(LINE_FEED, start) + 1;
    try {
      strictDecoder(encoding).decode(bytes.subarray(start, end || undefined), { stream: true });
    } catch {
      return lines;
    }
    start = end;
  }
  return 0;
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
export async function* readText(
  path: string,
  { encoding = "utf-8" }: ReadOptions = {},
): AsyncGenerator<string> {
  const decoder = strictDecoder(encoding);
  const problem = `not ${decoder.encoding} text; save it as UTF-8, or name its encoding with --encoding`;
  let line = 1;
  let empty = true;
  const decode = (bytes?: Buffer): string => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw lineError(path, line + (bytes ? linesBeforeFault(bytes, encoding) : 0), problem);
    }
  };
  for await (const bytes of readBytes(path)) {
    const text = decode(bytes);
    if (text === "") continue;
    if (empty && isFullOfNul(text)) throw new LonghandError("FORMAT", `${fileName(path)} is ${problem}`);
    empty = false;
    line += countLineFeeds(text);
    yield text;
  }
  decode();
  if (empty && path !== STANDARD_INPUT) throw emptyFileError(path);
}

export function withoutByteOrderMark(text: string): string {
  return text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text;
}
