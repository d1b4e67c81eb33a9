import {
  accessSync,
  type BigIntStats,
  closeSync,
  constants,
  fchown,
  fstatSync,
  fsync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { type FileHandle, open, rename } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { LonghandError } from "../../errors.js";
import { descriptorOf, STANDARD_OUTPUT, writeToDescriptor } from "./descriptors.js";
import { ioError, STANDARD_INPUT } from "./file-errors.js";
import { isGzipped } from "./read-text.js";
import { withTemporaryPath } from "./temporary-paths.js";

export type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

interface Target {
  existing?: BigIntStats;
  descriptor?: number;
  /** The real path of the file to make or replace. A device, a pipe and an open descriptor have none. */
  file?: string;
}

const WRITE_LENGTH = 1 << 18;
/** An inode number on NTFS has more bits than a number holds. */
const EXACT = { bigint: true } as const;

const outputName = (path: string): string => (path === STANDARD_OUTPUT ? "standard output" : path);

function writing<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw ioError("write", outputName(path), error);
  }
}

function targetOf(path: string): Target {
  const descriptor = descriptorOf(path);
  if (descriptor !== undefined) return { descriptor, existing: fstatSync(descriptor, EXACT) };
  const existing = statSync(path, { ...EXACT, throwIfNoEntry: false });
  if (existing?.isDirectory() || /[/\\]$/.test(path)) throw new Error("it is a folder");
  if (!existing) return { file: path };
  accessSync(path, constants.W_OK);
  return existing.isFile() ? { existing, file: realpathSync(path) } : { existing };
}

function temporaryBeside(file: string): string {
  return join(dirname(file), `.${basename(file).slice(0, 50)}.${crypto.randomUUID()}.tmp`);
}

/** Permissions do not tell of a full disk, or of a file system that lacks a step, so each step is tried. */
function rehearseWriting(file: string): void {
  const [first, second] = [temporaryBeside(file), temporaryBeside(file)];
  const descriptor = openSync(first, "wx");
  try {
    try {
      writeFileSync(descriptor, "\n");
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(first, second);
  } finally {
    for (const path of [first, second]) rmSync(path, { force: true });
  }
}

function isSameFile(file: BigIntStats, input: string): boolean {
  try {
    const other = input === STANDARD_INPUT ? fstatSync(0, EXACT) : statSync(input, EXACT);
    return file.isFile() && other.ino === file.ino && other.dev === file.dev;
  } catch {
    // Whatever reads the path reports why it cannot.
    return false;
  }
}

/**
 * Fails now, before long work, if `path` cannot be written or is an input. A file may take the place of one of
 * the `replaceable` inputs, but is never written to while that is read.
 */
export function checkWritable(
  path: string,
  inputs: readonly string[] = [],
  replaceable: readonly string[] = [],
): void {
  const { existing, file } = writing(path, () => targetOf(path));
  const isOutput = (input: string) => existing !== undefined && isSameFile(existing, input);
  if (inputs.some(isOutput)) {
    throw new LonghandError(
      "USAGE",
      `${outputName(path)} is also an input; choose another file for the output`,
    );
  }
  if (file !== undefined) writing(path, () => rehearseWriting(file));
  else if (replaceable.some(isOutput)) {
    throw new LonghandError("USAGE", "the output is also an input; to replace a file, name it with --out");
  }
}

/** The same data in fewer pieces, and always in one at least. */
async function* gathered(chunks: Chunks): AsyncGenerator<string | Uint8Array> {
  let text = "";
  for await (const chunk of chunks) {
    if (typeof chunk === "string" && text.length + chunk.length < WRITE_LENGTH) {
      text += chunk;
      continue;
    }
    if (text !== "") yield text;
    text = "";
    yield chunk;
  }
  yield text;
}

/** Gzip members may follow one another, so each piece is packed alone. */
async function* packed(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const pack = promisify((await import("node:zlib")).gzip);
  for await (const chunk of gathered(chunks)) yield pack(chunk);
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

async function writeChunks(file: FileHandle, chunks: Chunks): Promise<void> {
  for await (const chunk of gathered(chunks)) await writeToDescriptor(file.fd, chunk);
}

/** Only root may give a file away. Another user can still keep its group, by being in it. */
async function copyAccess(file: FileHandle, { uid, gid, mode }: BigIntStats): Promise<void> {
  const chown = (owner: number) => promisify(fchown)(file.fd, owner, Number(gid));
  await chown(Number(uid))
    .catch(() => chown(-1))
    .catch(() => {});
  // A change of owner clears some bits of the mode.
  await file.chmod(Number(mode));
}

function replaceFile(path: string, chunks: Chunks, existing?: BigIntStats): Promise<void> {
  const temporary = temporaryBeside(path);
  return withTemporaryPath(temporary, async () => {
    await withFile(temporary, "wx", async (file) => {
      if (existing) await copyAccess(file, existing);
      await writeChunks(file, chunks);
      // Yarn's Plug'n'Play puts in a FileHandle of its own, which cannot sync.
      await promisify(fsync)(file.fd);
    });
    await rename(temporary, path);
  });
}

/**
 * Replaces a file in one step, so that a failure or a kill leaves the earlier one whole. Links, the owner and permissions
 * are kept, and a name in .gz is packed. A device, a pipe or an open descriptor is written directly.
 */
export async function writeAtomically(path: string, chunks: Chunks): Promise<void> {
  const { existing, descriptor, file } = writing(path, () => targetOf(path));
  const data = isGzipped(path) ? packed(chunks) : chunks;
  try {
    if (file !== undefined) await replaceFile(file, data, existing);
    else if (descriptor === undefined) await withFile(path, "w", (device) => writeChunks(device, data));
    else for await (const chunk of data) await writeToDescriptor(descriptor, chunk);
  } catch (error) {
    throw error instanceof Error && "syscall" in error ? ioError("write", outputName(path), error) : error;
  }
}
