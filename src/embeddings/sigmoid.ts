const STEPS = 1024;
const STEPS_PER_UNIT = 64;
const TABLE = Float32Array.from(
  { length: STEPS + 1 },
  (_, step) => 1 / (1 + Math.exp((STEPS / 2 - step) / STEPS_PER_UNIT)),
);

/** 1 / (1 + exp(-x)), read from a table of steps over [-8, 8]. */
export function sigmoid(x: number): number {
  return TABLE[Math.max(0, Math.min(x * STEPS_PER_UNIT + STEPS / 2 + 0.5, STEPS)) | 0];
}
