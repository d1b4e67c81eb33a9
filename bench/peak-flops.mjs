import "../dist/node/host.js";
import { fileURLToPath } from "node:url";
import { simdLevel } from "../dist/embeddings/simd.js";
import { hasProgram, runProgram } from "./programs.mjs";

const FLAGS = {
  avx512: ["-DSIMD=Avx512", "-mavx512f", "-mavx512bw", "-mfma"],
  avx2: ["-DSIMD=Avx2", "-mavx2", "-mfma"],
  neon: ["-DSIMD=Neon"],
};

/** One core's measured peak at the SIMD level in use. Undefined without a compiler or multiply-add. */
export function peakFlops(bench) {
  const flags = FLAGS[simdLevel()];
  if (!flags || !hasProgram("c++")) return undefined;
  const program = bench.scratchPath("peak-flops");
  const cwd = fileURLToPath(new URL(".", import.meta.url));
  runProgram("c++", ["-std=c++17", "-O2", "-I../native", ...flags, "-o", program, "drivers/peak-flops.cc"], {
    cwd,
  });
  return Number(runProgram(program, []));
}
