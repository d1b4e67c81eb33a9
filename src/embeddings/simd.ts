import { type BackendName, defaultBackend } from "../backend.js";
import { embeddingKernels } from "./kernels.js";

/**
 * "baseline", "neon", "avx2" or "avx512": the one that LONGHAND_SIMD names, or else the CPU's fastest.
 * "none" on the reference backend. Throws if the CPU lacks the named level.
 */
export function simdLevel(backend: BackendName = defaultBackend()): string {
  return embeddingKernels(backend).simdLevel();
}

/** The values that LONGHAND_SIMD can take on this CPU, slowest first. */
export function simdLevels(): string[] {
  return embeddingKernels(defaultBackend()).simdLevels();
}
