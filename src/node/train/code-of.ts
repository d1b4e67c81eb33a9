import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { packageFile } from "../package-files.js";

/** The compiler drops imports of types, so these are the ones that run. */
const IMPORT = /(?:from |import[ (])"(\.[^"]+\.js)"/g;

/** The compiled files that these modules of src/train run, and their C++ twins, in a fixed order. */
export function codeOf(modules: readonly string[]): string[] {
  const [compiled, native] = ["dist", "native"].map((folder) => packageFile(folder, "train"));
  const files = new Set(modules.map((name) => join(compiled, "train", `${name}.js`)));
  for (const file of files)
    for (const [, path] of readFileSync(file, "utf8").matchAll(IMPORT)) files.add(join(dirname(file), path));
  const twins = [...files].flatMap((file) =>
    [".h", ".cc"].map((ending) => join(native, relative(compiled, file).replace(/\.js$/, ending))),
  );
  return [...files, ...twins.filter(existsSync)].sort();
}
