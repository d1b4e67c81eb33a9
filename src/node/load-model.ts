import "./host.js";
import { constants, type FileHandle, open } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { Model } from "../decode/model.js";
import { LonghandError } from "../errors.js";
import {
  BUILT_IN,
  checkHead,
  damaged,
  decodeSections,
  HEAD_BYTES,
  namingModel,
  withModelName,
} from "../model/model-file.js";
import { ioError } from "./files/file-errors.js";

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
