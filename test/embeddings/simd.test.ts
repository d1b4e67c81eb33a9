import { afterEach, expect, it, vi } from "vitest";
import { simdLevel, simdLevels } from "../../src/embeddings/simd.js";

afterEach(() => {
  vi.unstubAllEnvs();
});

it("chooses the fastest level, unless LONGHAND_SIMD names another", () => {
  vi.stubEnv("LONGHAND_SIMD", "");
  expect(simdLevels()[0]).toBe("baseline");
  expect(simdLevel()).toBe(simdLevels().at(-1));
  for (const level of simdLevels()) {
    vi.stubEnv("LONGHAND_SIMD", level);
    expect(simdLevel()).toBe(level);
  }
  expect(simdLevel("reference")).toBe("none");
});

it("refuses a level that the CPU lacks, and lists those that it has", () => {
  for (const level of ["neon", "avx2", "avx512", "fast"].filter((name) => !simdLevels().includes(name))) {
    vi.stubEnv("LONGHAND_SIMD", level);
    expect(() => simdLevel()).toThrow(`"${level}", but this CPU supports only: ${simdLevels().join(", ")}`);
  }
});
