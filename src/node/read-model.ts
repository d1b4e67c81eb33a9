import "./host.js";
import { existsSync } from "node:fs";
import { constants, type FileHandle, open, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { invalidArgument, LonghandError } from "../errors.js";
import { BUILT_IN, checkHead, damaged, HEAD_BYTES, withModelName } from "../model/model-file.js";
import { FROM_BYTES, MODEL_URL, PACKAGED_MODELS, packageOf } from "../model/model-source.js";
import { ioError } from "./files/file-errors.js";
import { PACKAGE_ROOT, requireHere } from "./package-files.js";
import { sharedBytes } from "./shared-bytes.js";

/** Fills `bytes` from the file's start, as far as the file goes, and gives how many it read. */
async function readStart(file: FileHandle, bytes: Uint8Array): Promise<number> {
  let filled = 0;
  while (filled < bytes.length) {
    const { bytesRead } = await file.read(bytes, filled, bytes.length - filled, filled);
    if (bytesRead === 0) break;
    filled += bytesRead;
  }
  return filled;
}

async function readModelFile(path: string): Promise<Uint8Array> {
  // Without O_NONBLOCK, opening a pipe waits for a writer.
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = await file.stat();
    if (!stats.isFile()) throw damaged(stats.isDirectory() ? "it is a folder" : "it is not a regular file");
    const head = Buffer.alloc(HEAD_BYTES);
    checkHead(head.subarray(0, await readStart(file, head)), stats.size);
    // The head holds the checksum, which tells apart two versions that were written in one tick of the clock.
    const key = [stats.dev, stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs, head.toString("hex", 0, 64)];
    return await sharedBytes(key.join(), stats.size, (bytes) => readStart(file, bytes));
  } finally {
    await file.close();
  }
}

/** Turbopack copies a file into Next.js's standalone output only if a call such as these spells its path out. */
const modelsInWorkingFolder = (): Record<string, boolean> => ({
  "models/english.lh": existsSync("node_modules/longhand/models/english.lh"),
  "models/english-small.lh": existsSync("node_modules/longhand/models/english-small.lh"),
});

/** A bundle may still have the package installed beside it, or in the working folder. */
function findPackaged(file: string): string {
  if (PACKAGE_ROOT !== undefined) return join(PACKAGE_ROOT, file);
  try {
    return requireHere().resolve(`longhand/${file}`);
  } catch (cause) {
    if (modelsInWorkingFolder()[file]) return resolve("node_modules/longhand", file);
    const remedy = `copy node_modules/longhand/${file}, and pass its path, its URL or its bytes as "model"`;
    throw new LonghandError("IO", `a bundle holds no model: ${remedy}`, { cause });
  }
}

const isFile = (path: string): Promise<boolean> =>
  stat(path).then(
    (stats) => stats.isFile(),
    () => false,
  );

/** A checkout has each language's model. An installation has it in a package beside Longhand's. */
async function findLanguage(name: string, file: string): Promise<string> {
  if (PACKAGE_ROOT !== undefined && (await isFile(join(PACKAGE_ROOT, file)))) return join(PACKAGE_ROOT, file);
  try {
    return requireHere().resolve(`${name}/model.lh`);
  } catch (cause) {
    throw new LonghandError("IO", `this language's model is not installed; run: npm install ${name}`, {
      cause,
    });
  }
}

/** A path, or a URL to download. A file named "small" comes before the package's model of that name. */
async function locate(source: string | URL): Promise<string | URL> {
  const file = PACKAGED_MODELS.get(source);
  const name = packageOf(source);
  if (file !== undefined && (source === (name ?? BUILT_IN) || !(await isFile(source as string))))
    return name ? findLanguage(name, file) : findPackaged(file);
  if (typeof source === "string" && !MODEL_URL.test(source)) return source;
  try {
    const url = new URL(source);
    return url.protocol === "file:" ? fileURLToPath(url) : url;
  } catch {
    throw invalidArgument("model", "a valid URL", String(source));
  }
}

/** A file is read whole, so replacing it later does not touch the loaded model. Threads share its bytes. */
export async function readModel(
  source: string | URL | Uint8Array,
): Promise<[name: string, file: Uint8Array]> {
  if (source instanceof Uint8Array) return [FROM_BYTES, source];
  const place = await locate(source);
  if (place instanceof URL) {
    const { downloadModel, urlName } = await import("../model/download.js");
    return [urlName(place), await downloadModel(place)];
  }
  const file = await readModelFile(place).catch((cause: unknown) => {
    throw cause instanceof LonghandError ? withModelName(place, cause) : ioError("read", place, cause);
  });
  return [place, file];
}
