import { accessSync, constants, realpathSync, type Stats, statSync } from "node:fs";
import { type FileHandle, open, rename } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { LonghandError } from "../../errors.js";
import { ioError } from "./file-errors.js";
import { isGzipped } from "./read-text.js";
import { withTemporaryPath } from "./temporary-paths.js";

export type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

const WRITE_LENGTH = 1 << 18;

function writableTarget(path: string): Stats | undefined {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory() || /[/\\]$/.test(path)) throw new Error("it is a folder");
    if (existing) accessSync(path, constants.W_OK);
    if (!existing || existing.isFile()) {
      accessSync(dirname(existing ? realpathSync(path) : path), constants.W_OK);
    }
    return existing;
  } catch (error) {
    throw ioError("write", path, error);
  }
}

/** Fails now, before long work, if `path` cannot be written or is one of `inputs`. */
export function checkWritable(path: string, inputs: readonly string[] = []): void {
  const existing = writableTarget(path);
  if (existing && inputs.some((input) => isSameFile(existing, input))) {
    throw new LonghandError("USAGE", `${path} is also an input; choose another file for the output`);
  }
}

export function isSameFile(file: Stats, path: string): boolean {
  try {
    const other = statSync(path);
    return file.isFile() && other.ino === file.ino && other.dev === file.dev;
  } catch {
    // Whatever reads the path reports why it cannot.
    return false;
  }
}

async function writeChunks(file: FileHandle, chunks: Chunks, gzipped: boolean): Promise<void> {
  // Gzip members may follow one another, so each write is packed alone.
  const pack = gzipped ? promisify((await import("node:zlib")).gzip) : undefined;
  const write = async (data: string | Uint8Array) => file.writeFile(pack ? await pack(data) : data);
  let text = "";
  for await (const chunk of chunks) {
    if (typeof chunk === "string" && text.length + chunk.length < WRITE_LENGTH) {
      text += chunk;
      continue;
    }
    if (text !== "") await write(text);
    text = "";
    await write(chunk);
  }
  await write(text);
}

async function withFile(
  path: string,
  flags: string,
  work: (file: FileHandle) => Promise<void>,
): Promise<void> {
  const file = await open(path, flags);
  try {
    await work(file);
  } finally {
    await file.close();
  }
}

/**
 * Replaces a file in one step, so that a failure or a kill leaves the earlier one whole. Links and
 * permissions are kept, a name in .gz is packed, and a device or pipe is written directly.
 */
export async function writeAtomically(path: string, chunks: Chunks): Promise<void> {
  const existing = writableTarget(path);
  const write = (file: FileHandle) => writeChunks(file, chunks, isGzipped(path));
  try {
    if (existing && !existing.isFile()) return await withFile(path, "w", write);
    const target = existing ? realpathSync(path) : path;
    const temporary = join(dirname(target), `.${basename(target).slice(0, 50)}.${crypto.randomUUID()}.tmp`);
    await withTemporaryPath(temporary, async () => {
      await withFile(temporary, "wx", async (file) => {
        if (existing) await file.chmod(existing.mode);
        await write(file);
        await file.sync();
      });
      await rename(temporary, target);
    });
  } catch (error) {
    throw error instanceof Error && "syscall" in error ? ioError("write", path, error) : error;
  }
}
