import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { LonghandError } from "../errors.js";

/** In a bundle this is the bundle's own URL, or in CommonJS, nothing. */
const HERE: string | undefined = import.meta.url;

/** The package's folder, unless this code has been bundled into a file elsewhere. */
export const PACKAGE_ROOT: string | undefined = /\/node\/package-files\.[jt]s(\?|$)/.test(HERE ?? "")
  ? resolve(fileURLToPath(HERE), "../../..")
  : undefined;

/** Finds packages from where this code runs. */
export const requireHere = (): NodeJS.Require =>
  createRequire(HERE ?? (typeof __filename === "string" ? __filename : resolve("bundle.js")));

/** The path of one of the package's own files, without which `task` cannot be done. */
export function packageFile(path: string, task: string): string {
  if (PACKAGE_ROOT !== undefined) return join(PACKAGE_ROOT, path);
  throw new LonghandError("USAGE", `a bundle cannot ${task}: tell the bundler that "longhand" is external`);
}
