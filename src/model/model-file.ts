import { LonghandError } from "../errors.js";
import { host } from "../host.js";
import { pack, Unpacker } from "./packed.js";

/*
 * A model file: MAGIC, the format version (u32), the CRC-32 of all that follows (u32), and a pack whose
 * first array names the others, one name a line. docs/formats.md describes each section.
 */
const MAGIC = "LONGHAND";
const VERSION_AT = 8;
const CHECKSUM_AT = 12;
const HEADER_BYTES = 16;
/** The header and the lengths of the sections lie within this many bytes. */
export const HEAD_BYTES = 4096;
export const MAX_MODEL_BYTES = 2_000_000_000;
export const FORMAT_VERSION = 3;
export const BUILT_IN = "builtin";

export type Sections = Map<string, Uint8Array>;

export const damaged = (cause: string): LonghandError => new LonghandError("MODEL", cause);

const numbersOf = (header: Uint8Array): DataView =>
  new DataView(header.buffer, header.byteOffset, HEADER_BYTES);

export function encodeSections(sections: Sections): Uint8Array[] {
  const arrays = [new TextEncoder().encode([...sections.keys()].join("\n")), ...sections.values()];
  if (arrays.reduce((size, array) => size + array.length, HEAD_BYTES) > MAX_MODEL_BYTES)
    throw new LonghandError("LIMIT", `the model would be larger than the limit of ${MAX_MODEL_BYTES} bytes`);
  const body = pack(arrays);
  const header = new Uint8Array(HEADER_BYTES);
  new TextEncoder().encodeInto(MAGIC, header);
  numbersOf(header).setUint32(VERSION_AT, FORMAT_VERSION, true);
  numbersOf(header).setUint32(CHECKSUM_AT, host().crc32(body), true);
  return [header, body];
}

/** The size of a file by its own account. */
export function declaredSize(head: Uint8Array): number {
  if (!MAGIC.startsWith(String.fromCharCode(...head.subarray(0, MAGIC.length))))
    throw damaged("it is not a Longhand model");
  if (head.length < HEADER_BYTES) throw damaged("it is cut short");
  const version = numbersOf(head).getUint32(VERSION_AT, true);
  if (version < 1 || version > FORMAT_VERSION) {
    const cause =
      version > FORMAT_VERSION ? "is newer than this release reads; upgrade Longhand" : "does not exist";
    throw damaged(`its format, ${version}, ${cause}`);
  }
  return HEADER_BYTES + new Unpacker(head.subarray(HEADER_BYTES), "list of sections").declaredSize();
}

/** Refuses all that the head and the size of a file can show, so that a wrong file is never read whole. */
export function checkHead(head: Uint8Array, size: number): void {
  if (size === 0) throw damaged("it is empty");
  const declared = declaredSize(head);
  if (size !== declared) {
    const fault = size < declared ? "cut short or damaged" : "damaged";
    throw damaged(`it is ${fault} (it has ${size} bytes, and its header says ${declared})`);
  }
  if (size > MAX_MODEL_BYTES) throw damaged(`it is larger than the limit of ${MAX_MODEL_BYTES} bytes`);
}

export function decodeSections(file: Uint8Array): Sections {
  checkHead(file.subarray(0, HEAD_BYTES), file.length);
  const body = file.subarray(HEADER_BYTES);
  if (host().crc32(body) !== numbersOf(file).getUint32(CHECKSUM_AT, true))
    throw damaged("it is damaged (its checksum does not match)");
  const arrays = new Unpacker(body, "list of sections");
  const list = arrays.next(Uint8Array);
  arrays.check(list.length <= HEAD_BYTES);
  const names = new TextDecoder().decode(list).split("\n");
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
