import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { LonghandError } from "../errors.js";

declare const __webpack_require__: unknown;
declare const __turbopack_context__: unknown;

/** These bundlers write the source file's URL in place of `import.meta.url`, though the code runs elsewhere. */
const IS_INLINED = typeof __webpack_require__ !== "undefined" || typeof __turbopack_context__ !== "undefined";

/** In a bundle this is the bundle's own URL, or nothing. */
const HERE: string | undefined = IS_INLINED ? undefined : import.meta.url;

/** The package's folder, unless this code has been bundled into a file elsewhere. */
export const PACKAGE_ROOT: string | undefined =
  HERE && /\/node\/package-files\.[jt]s(\?|$)/.test(HERE)
    ? resolve(fileURLToPath(HERE), "../../..")
    : undefined;

/** Finds packages from where this code runs. webpack would drop a call of an imported `createRequire`. */
export function requireHere(): NodeJS.Require {
  const bundle = !IS_INLINED && typeof __filename === "string" ? __filename : process.argv[1];
  return process.getBuiltinModule("node:module").createRequire(HERE ?? resolve(bundle ?? "bundle.js"));
}

/** The path of one of the package's own files, without which `task` cannot be done. */
export function packageFile(path: string, task: string): string {
  if (PACKAGE_ROOT !== undefined) return join(PACKAGE_ROOT, path);
  throw new LonghandError("USAGE", `a bundle cannot ${task}: tell the bundler that "longhand" is external`);
}
