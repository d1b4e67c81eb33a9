import { readdirSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { LonghandError } from "../../errors.js";
import { ioError, STANDARD_INPUT } from "./file-errors.js";

function reading<T>(path: string, read: (path: string) => T): T {
  try {
    return read(path);
  } catch (error) {
    throw ioError("read", path, error);
  }
}

const statOf = (path: string): Stats => reading(path, (file) => statSync(file));

function filesBelow(folder: string): string[] {
  return reading(folder, (path) => readdirSync(path))
    .filter((name) => !name.startsWith("."))
    .sort()
    .flatMap((name) => {
      const path = join(folder, name);
      const stats = statOf(path);
      if (stats.isDirectory()) return filesBelow(path);
      return stats.isFile() && stats.size > 0 ? [path] : [];
    });
}

/** The paths in their order, each folder replaced by the files below it, by name, but for hidden and empty ones. */
export function listFiles(paths: readonly string[]): string[] {
  return paths.flatMap((path) => {
    if (path === STANDARD_INPUT || !statOf(path).isDirectory()) return [path];
    const files = filesBelow(path);
    if (files.length === 0) throw new LonghandError("DATA", `the folder ${path} holds no files with text`);
    return files;
  });
}
