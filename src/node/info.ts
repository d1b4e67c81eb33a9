import { type BackendName, loadBackend, nativeProblem, wasmProblem } from "../backend.js";
import type { ModelInfo } from "../decode/model.js";
import { simdLevel } from "../embeddings/simd.js";
import { type ModelSource, modelSourceOf } from "../model/model-source.js";
import { checkOptionNames } from "../normalizer/check-options.js";
import { loadModel } from "./load-model.js";
import { PACKAGE_ROOT } from "./package-files.js";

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
  /** Why the wasm backend does not load either. */
  wasmProblem?: string;
  /** If one was named: how it was made, and the sizes of its stored lists. */
  model?: ModelInfo & { file: string; language: string; overrides: number; keep: number };
}

/** Unlike a package manager's `rebuild`, this works on a global install too, and where install scripts are off. */
function remedy(): string {
  if (PACKAGE_ROOT === undefined)
    return "install the package beside the bundle, and leave it out of the bundle";
  const command = `${process.versions.pnp ? "yarn exec " : ""}npm run build:addon --prefix "${PACKAGE_ROOT}"`;
  return `install a C++17 compiler, make and Python, then run: ${command}`;
}

export async function info(options: { model?: ModelSource }): Promise<Info> {
  checkOptionNames(options, ["model"]);
  const source = options.model === undefined ? undefined : modelSourceOf(options.model);
  const backend = await loadBackend();
  const installation = {
    version: (await import("../../package.json", { with: { type: "json" } })).default.version,
    node: process.version,
    platform: `${process.platform}-${process.arch}`,
    backend,
    ...(backend === "native" ? { simd: simdLevel() } : { problem: nativeProblem(), remedy: remedy() }),
    ...(backend === "reference" && { wasmProblem: await wasmProblem() }),
  };
  if (source === undefined) return installation;
  // Taking the tables has them checked.
  const { path: file, info, overrides, keep, tables: _, language } = await loadModel(source);
  return {
    ...installation,
    model: { file, language: language.code, ...info, overrides: overrides.size, keep: keep.length },
  };
}
