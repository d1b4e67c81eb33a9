export interface Outcome {
  confidence: number;
  right: boolean;
}

export interface Calibration {
  edits: number;
  /** Expected calibration error, from 0 to 1. */
  error: number;
}

const BINS = 10;

/** The gap between confidence and the share that was right, in bins of equal width, weighted by their size. */
export function calibrationOf(outcomes: readonly Outcome[]): Calibration {
  const gaps = new Float64Array(BINS);
  for (const { confidence, right } of outcomes) {
    gaps[Math.min(Math.floor(confidence * BINS), BINS - 1)] += confidence - Number(right);
  }
  const total = gaps.reduce((sum, gap) => sum + Math.abs(gap), 0);
  return { edits: outcomes.length, error: total / Math.max(outcomes.length, 1) };
}
