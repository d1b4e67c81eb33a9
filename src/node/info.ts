import { createRequire } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type BackendName, defaultBackend, nativeProblem } from "../backend.js";
import type { ModelInfo } from "../decode/model.js";
import { simdLevel } from "../embeddings/simd.js";
import { checkOptionNames } from "../normalizer/check-options.js";
import { checkModelName } from "../normalizer/options.js";
import { loadModel } from "./load-model.js";

export interface Info {
  version: string;
  node: string;
  platform: string;
  /** The default backend. */
  backend: BackendName;
  /** The native backend's instruction set, or else why it does not load and what to do. */
  simd?: string;
  problem?: string;
  remedy?: string;
  /** If one was named: how it was made, and the sizes of its stored lists. */
  model?: ModelInfo & { file: string; overrides: number; keep: number };
}

/** Unlike a package manager's `rebuild`, this works on a global install too, and where install scripts are off. */
function remedy(): string {
  const root = resolve(fileURLToPath(new URL("../..", import.meta.url)));
  const command = `${process.versions.pnp ? "yarn exec " : ""}npm run install --prefix "${root}"`;
  return `install a C++17 compiler, make and Python, then run: ${command}`;
}

export async function info(options: { model?: string }): Promise<Info> {
  checkOptionNames(options, ["model"]);
  const problem = nativeProblem();
  const installation = {
    version: createRequire(import.meta.url)("../../package.json").version,
    node: process.version,
    platform: `${process.platform}-${process.arch}`,
    backend: defaultBackend(),
    ...(problem === undefined ? { simd: simdLevel() } : { problem, remedy: remedy() }),
  };
  if (options.model === undefined) return installation;
  checkModelName(options.model);
  const { path: file, info, overrides, keep } = await loadModel(options.model);
  return { ...installation, model: { file, ...info, overrides: overrides.size, keep: keep.length } };
}
