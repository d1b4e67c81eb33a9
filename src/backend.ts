import { LonghandError } from "./errors.js";
import { checkWasm, type WasmModule } from "./wasm.js";

export type BackendName = "native" | "wasm" | "reference";
/** The backends that have every kernel, and so can train. */
export const BACKENDS: readonly BackendName[] = ["native", "reference"];
/** The backends that can decode, best first. */
export const DECODING_BACKENDS: readonly BackendName[] = ["native", "wasm", "reference"];
/** The most threads that a kernel takes. */
export const MAX_THREADS = 256;

interface Addon {
  setErrorClass(errorClass: typeof LonghandError): void;
}

let load = (): Addon => {
  throw new Error("this platform has no addon");
};
let loaded: Addon | Error | undefined;

let readWasm = (): Promise<WasmModule> => Promise.reject(new Error("this platform has no WebAssembly"));
let compiling: Promise<string | undefined> | undefined;
let compiled: WasmModule | undefined;

/** The platform says how to load the addon. */
export function registerAddon(loader: () => Addon): void {
  load = loader;
  loaded = undefined;
}

/** The platform says how to get the compiled WebAssembly module. */
export function registerWasm(reader: () => Promise<WasmModule>): void {
  readWasm = reader;
  compiling = compiled = undefined;
}

function loadAddon(): Addon | Error {
  try {
    const addon = load();
    addon.setErrorClass(LonghandError);
    return addon;
  } catch (error) {
    return error as Error;
  }
}

const firstLine = ({ message }: Error): string => message.split("\n")[0];

const cannotLoad = (backend: BackendName, problem: string): LonghandError =>
  new LonghandError("BACKEND", `the ${backend} backend cannot load: ${problem}`);

/** Why the addon cannot load, or undefined if it can. */
export function nativeProblem(): string | undefined {
  loaded ??= loadAddon();
  return loaded instanceof Error ? firstLine(loaded) : undefined;
}

async function loadWasm(): Promise<string | undefined> {
  try {
    compiled = checkWasm(await readWasm());
    return undefined;
  } catch (error) {
    return firstLine(error as Error);
  }
}

/** Why the WebAssembly module cannot load, or undefined once it has. */
export function wasmProblem(): Promise<string | undefined> {
  compiling ??= loadWasm();
  return compiling;
}

/** The best of BACKENDS that loads. */
export function defaultBackend(): BackendName {
  return nativeProblem() === undefined ? "native" : "reference";
}

/** Loads the backend that was asked for, or else the best of DECODING_BACKENDS that loads, and names it. */
export async function loadBackend(chosen?: BackendName): Promise<BackendName> {
  for (const backend of ["native", "wasm"] as const) {
    if (chosen !== undefined && chosen !== backend) continue;
    const problem = backend === "native" ? nativeProblem() : await wasmProblem();
    if (problem === undefined) return backend;
    if (chosen !== undefined) throw cannotLoad(backend, problem);
  }
  return "reference";
}

/** For use once `loadBackend` has given "wasm". */
export function wasmModule(): WasmModule {
  if (!compiled) throw cannotLoad("wasm", "it has not been compiled");
  return compiled;
}

/**
 * Each folder with a hot loop has a `kernels.ts`: an interface and its reference implementation.
 * The addon exports the same functions under the same names, so it stands in for any of them.
 * WebAssembly has only the decoder, and leaves every other kernel to the reference.
 */
export function selectKernels<Kernels>(reference: Kernels, backend: BackendName): Kernels {
  if (backend !== "native") return reference;
  const problem = nativeProblem();
  if (problem !== undefined) throw cannotLoad(backend, problem);
  return loaded as Kernels;
}
