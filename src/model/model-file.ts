import { constants, type FileHandle, open } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { crc32 } from "node:zlib";
import { Model } from "../decode/model.js";
import { LonghandError } from "../errors.js";
import { ioError } from "../node/files/file-errors.js";
import { pack, Unpacker } from "./packed.js";

/*
 * A model file: MAGIC, the format version (u32), the CRC-32 of all that follows (u32), and a pack whose
 * first array names the others, one name a line. docs/formats.md describes each section.
 */
const MAGIC = "LONGHAND";
const HEADER_BYTES = 16;
/** The header and the lengths of the sections lie within this many bytes. */
const HEAD_BYTES = 4096;
export const MAX_MODEL_BYTES = 2_000_000_000;
export const FORMAT_VERSION = 1;
export const BUILT_IN = "builtin";

export type Sections = Map<string, Uint8Array>;

const damaged = (cause: string): LonghandError => new LonghandError("MODEL", cause);

export function encodeSections(sections: Sections): Uint8Array[] {
  const arrays = [Buffer.from([...sections.keys()].join("\n")), ...sections.values()];
  if (arrays.reduce((size, array) => size + array.length, HEAD_BYTES) > MAX_MODEL_BYTES)
    throw new LonghandError("LIMIT", `the model would be larger than the limit of ${MAX_MODEL_BYTES} bytes`);
  const body = pack(arrays);
  const header = Buffer.alloc(HEADER_BYTES, MAGIC);
  header.writeUInt32LE(FORMAT_VERSION, 8);
  header.writeUInt32LE(crc32(body), 12);
  return [header, body];
}

/** Refuses all that the head and the size of a file can show, so that a wrong file is never read whole. */
function checkHead(head: Buffer, size: number): void {
  if (size === 0) throw damaged("it is empty");
  if (!MAGIC.startsWith(head.toString("latin1", 0, MAGIC.length)))
    throw damaged("it is not a Longhand model");
  if (head.length < HEADER_BYTES) throw damaged("it is cut short");
  const version = head.readUInt32LE(8);
  if (version !== FORMAT_VERSION) {
    const cause =
      version > FORMAT_VERSION ? "is newer than this release reads; upgrade Longhand" : "does not exist";
    throw damaged(`its format, ${version}, ${cause}`);
  }
  const declared =
    HEADER_BYTES + new Unpacker(head.subarray(HEADER_BYTES), "list of sections").declaredSize();
  if (size !== declared) {
    const fault = size < declared ? "cut short or damaged" : "damaged";
    throw damaged(`it is ${fault} (it has ${size} bytes, and its header says ${declared})`);
  }
  if (size > MAX_MODEL_BYTES) throw damaged(`it is larger than the limit of ${MAX_MODEL_BYTES} bytes`);
}

export function decodeSections(file: Buffer): Sections {
  checkHead(file.subarray(0, HEAD_BYTES), file.length);
  const body = file.subarray(HEADER_BYTES);
  if (crc32(body) !== file.readUInt32LE(12)) throw damaged("it is damaged (its checksum does not match)");
  const arrays = new Unpacker(body, "list of sections");
  const list = arrays.next(Uint8Array);
  arrays.check(list.length <= HEAD_BYTES);
  const names = Buffer.from(list).toString().split("\n");
  return new Map(names.map((name) => [name, arrays.next(Uint8Array)]));
}

/** Puts the file's name into what an error says of a damaged model. Any other error stays as it is. */
export function withModelName(path: string, cause: unknown): unknown {
  if (!(cause instanceof LonghandError) || cause.code !== "MODEL") return cause;
  return new LonghandError("MODEL", `cannot use the model ${path}: ${cause.message}`, { cause });
}

export function namingModel<T>(path: string, use: () => T): T {
  try {
    return use();
  } catch (cause) {
    throw withModelName(path, cause);
  }
}

/** Up to `length` bytes, in memory of their own so that they are aligned. */
async function readStart(file: FileHandle, length: number): Promise<Buffer> {
  const bytes = Buffer.allocUnsafeSlow(length);
  let filled = 0;
  while (filled < length) {
    const { bytesRead } = await file.read(bytes, filled, length - filled, filled);
    if (bytesRead === 0) break;
    filled += bytesRead;
  }
  return bytes.subarray(0, filled);
}

async function readModelFile(path: string): Promise<Buffer> {
  // Without O_NONBLOCK, opening a pipe waits for a writer.
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = await file.stat();
    if (!stats.isFile()) throw damaged(stats.isDirectory() ? "it is a folder" : "it is not a regular file");
    checkHead(await readStart(file, HEAD_BYTES), stats.size);
    return await readStart(file, stats.size);
  } finally {
    await file.close();
  }
}

/** The file is read whole, so replacing it later does not touch the loaded model. */
export async function loadModel(name: string): Promise<Model> {
  const path = name === BUILT_IN ? fileURLToPath(new URL("../../models/english.lh", import.meta.url)) : name;
  const file = await readModelFile(path).catch((cause: unknown) => {
    throw cause instanceof LonghandError ? withModelName(path, cause) : ioError("read", path, cause);
  });
  return namingModel(path, () => new Model(path, decodeSections(file)));
}
