import "./host.js";
import { constants, type FileHandle, open, stat } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Model } from "../decode/model.js";
import { invalidArgument, LonghandError } from "../errors.js";
import { downloadModel, urlName } from "../model/download.js";
import { BUILT_IN, checkHead, damaged, HEAD_BYTES, withModelName } from "../model/model-file.js";
import { FROM_BYTES, PACKAGED_MODELS } from "../model/model-source.js";
import { ioError } from "./files/file-errors.js";
import { PACKAGE_ROOT, requireHere } from "./package-files.js";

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

/** A bundle may still have the package installed beside it. */
function findPackaged(file: string): string {
  if (PACKAGE_ROOT !== undefined) return join(PACKAGE_ROOT, file);
  try {
    return requireHere().resolve(`longhand/${file}`);
  } catch (cause) {
    const remedy = `copy node_modules/longhand/${file}, and pass its path, its URL or its bytes as "model"`;
    throw new LonghandError("IO", `a bundle holds no model: ${remedy}`, { cause });
  }
}

const isFile = (path: string): Promise<boolean> =>
  stat(path).then(
    (stats) => stats.isFile(),
    () => false,
  );

/** A path, or a URL to download. A file named "small" comes before the package's model of that name. */
async function locate(source: string | URL): Promise<string | URL> {
  const file = PACKAGED_MODELS.get(source);
  if (file !== undefined && (source === BUILT_IN || !(await isFile(source as string))))
    return findPackaged(file);
  if (typeof source === "string" && !/^(https?|file):\/\//i.test(source)) return source;
  try {
    const url = new URL(source);
    return url.protocol === "file:" ? fileURLToPath(url) : url;
  } catch {
    throw invalidArgument("model", "a valid URL", String(source));
  }
}

/** A file is read whole, so replacing it later does not touch the loaded model. */
export async function loadModel(source: string | URL | Uint8Array): Promise<Model> {
  if (source instanceof Uint8Array) return Model.open(FROM_BYTES, source);
  const place = await locate(source);
  if (place instanceof URL) return Model.open(urlName(place), await downloadModel(place));
  const file = await readModelFile(place).catch((cause: unknown) => {
    throw cause instanceof LonghandError ? withModelName(place, cause) : ioError("read", place, cause);
  });
  return Model.open(place, file);
}
