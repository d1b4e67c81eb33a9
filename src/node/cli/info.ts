import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { defaultBackend, nativeProblem } from "../../backend.js";
import { simdLevel } from "../../embeddings/simd.js";
import { BUILT_IN } from "../../model/model-file.js";
import { loadModel } from "../load-model.js";
import { chosenModel } from "./flags.js";
import { columns, printJson, printLines } from "./print.js";
import { VERSION } from "./version.js";

/** Unlike a package manager's `rebuild`, this works on a global install too, and where install scripts are off. */
function remedy(): string {
  const root = resolve(fileURLToPath(new URL("../../..", import.meta.url)));
  const command = `${process.versions.pnp ? "yarn exec " : ""}npm run install --prefix "${root}"`;
  return `install a C++17 compiler, make and Python, then run: ${command}`;
}

function installation() {
  const problem = nativeProblem();
  return {
    version: VERSION,
    node: process.version,
    platform: `${process.platform}-${process.arch}`,
    backend: defaultBackend(),
    ...(problem === undefined ? { simd: simdLevel() } : { problem, remedy: remedy() }),
  };
}

/** A row for each value, with the values of a nested record indented below its name. */
function rowsOf(record: object, indent = ""): string[][] {
  return Object.entries(record).flatMap(([name, value]) => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) {
      return [[indent + name, [value].flat().join(", ")]];
    }
    return [[indent + name, ""], ...rowsOf(value, `${indent}  `)];
  });
}

export async function run(
  path: string | undefined,
  flags: { model?: string; json?: boolean },
): Promise<void> {
  const { path: file, info, overrides, keep } = await loadModel(chosenModel(path, flags.model) ?? BUILT_IN);
  const model = { file, ...info, overrides: overrides.size, keep: keep.length };
  const description = { ...installation(), model };
  if (flags.json) printJson(description);
  else printLines(columns(rowsOf(description)));
}
