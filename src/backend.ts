import { LonghandError } from "./errors.js";

export type BackendName = "native" | "reference";
export const BACKENDS: readonly BackendName[] = ["native", "reference"];
/** The most threads that a kernel takes. */
export const MAX_THREADS = 256;

interface Addon {
  setErrorClass(errorClass: typeof LonghandError): void;
}

let load = (): Addon => {
  throw new Error("this platform has no addon");
};
let loaded: Addon | Error | undefined;

/** The platform says how to load the addon. */
export function registerAddon(loader: () => Addon): void {
  load = loader;
  loaded = undefined;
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

/** Why the addon cannot load, or undefined if it can. */
export function nativeProblem(): string | undefined {
  loaded ??= loadAddon();
  return loaded instanceof Error ? loaded.message.split("\n")[0] : undefined;
}

export function defaultBackend(): BackendName {
  return nativeProblem() === undefined ? "native" : "reference";
}

/**
 * Each folder with a hot loop has a `kernels.ts`: an interface and its reference implementation.
 * The addon exports the same functions under the same names, so it stands in for any of them.
 */
export function selectKernels<Kernels>(reference: Kernels, backend: BackendName): Kernels {
  if (backend === "reference") return reference;
  const problem = nativeProblem();
  if (problem !== undefined) throw new LonghandError("BACKEND", `the native backend cannot load: ${problem}`);
  return loaded as Kernels;
}
