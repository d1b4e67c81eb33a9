import { afterEach, beforeEach, describe, vi } from "vitest";
import type { BackendName } from "../../src/backend.js";
import { simdLevels } from "../../src/embeddings/simd.js";

/** Runs a suite on the native backend at each SIMD level that this CPU has. */
export function describeSimdLevels(name: string, suite: () => void): void {
  describe.each(simdLevels())(`${name} (native, %s)`, (level) => {
    beforeEach(() => {
      vi.stubEnv("LONGHAND_SIMD", level);
    });
    afterEach(() => {
      vi.unstubAllEnvs();
    });
    suite();
  });
}

/** The same, and on the reference. */
export function describeEngines(name: string, suite: (backend: BackendName) => void): void {
  describe(`${name} (reference)`, () => suite("reference"));
  describeSimdLevels(name, () => suite("native"));
}
