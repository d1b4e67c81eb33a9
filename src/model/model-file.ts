import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { crc32 } from "node:zlib";
import { LonghandError } from "../core/errors.js";
import { pack, Unpacker } from "../core/packed.js";
import { ioError } from "../files/file-errors.js";
import { Model } from "./model.js";

/*
 * A model file: MAGIC, the format version (u32), the CRC-32 of all that follows (u32), and a pack whose
 * first array names the others, one name a line. docs/formats.md describes each section.
 */
const MAGIC = "LONGHAND";
const HEADER_BYTES = 16;
export const FORMAT_VERSION = 1;
export const BUILT_IN = "builtin";

export type Sections = Map<string, Uint8Array>;

export function encodeSections(sections: Sections): Uint8Array[] {
  const body = pack([Buffer.from([...sections.keys()].join("\n")), ...sections.values()]);
  const header = Buffer.alloc(HEADER_BYTES, MAGIC);
  header.writeUInt32LE(FORMAT_VERSION, 8);
  header.writeUInt32LE(crc32(body), 12);
  return [header, body];
}

export function decodeSections(file: Buffer): Sections {
  if (file.length < HEADER_BYTES || file.toString("latin1", 0, MAGIC.length) !== MAGIC) {
    throw new LonghandError("MODEL", file.length === 0 ? "it is empty" : "it is not a Longhand model");
  }
  const version = file.readUInt32LE(8);
  if (version !== FORMAT_VERSION) {
    const cause =
      version > FORMAT_VERSION ? "is newer than this release reads; upgrade Longhand" : "does not exist";
    throw new LonghandError("MODEL", `its format, ${version}, ${cause}`);
  }
  const body = file.subarray(HEADER_BYTES);
  if (crc32(body) !== file.readUInt32LE(12)) {
    throw new LonghandError("MODEL", "it is cut short or damaged (its checksum does not match)");
  }
  const arrays = new Unpacker(body, "list of sections");
  const names = Buffer.from(arrays.next(Uint8Array)).toString().split("\n");
  return new Map(names.map((name) => [name, arrays.next(Uint8Array)]));
}

/** Runs `open`, and puts the file's name into what it says of a damaged model. */
export function namingModel<T>(path: string, open: () => T): T {
  try {
    return open();
  } catch (cause) {
    if (!(cause instanceof LonghandError) || cause.code !== "MODEL") throw cause;
    throw new LonghandError("MODEL", `cannot use the model ${path}: ${cause.message}`, { cause });
  }
}

/** The file is read whole, so replacing it later does not touch the loaded model. */
export async function loadModel(name: string): Promise<Model> {
  const path = name === BUILT_IN ? fileURLToPath(new URL("../../models/english.lh", import.meta.url)) : name;
  const file = await readFile(path).catch((cause: unknown) => {
    throw ioError("read", path, cause);
  });
  return namingModel(path, () => new Model(path, decodeSections(file)));
}
