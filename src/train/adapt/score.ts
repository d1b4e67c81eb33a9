import { type Features, OUTPUT, WEIGHTS } from "./weights.js";

/**
 * Made-up shorthand is harder to read than a real team's, which leaves the weights too unsure. These two numbers
 * make up for that, and were chosen on MaintNorm's training split.
 */
const CALIBRATION = { slope: 1.4, offset: 0.8 };

/** The log-odds of a reading against keeping the form: a weighted sum of its features, and of a layer of tanh units. */
export function scoreOf(features: Features): number {
  const sums = new Float64Array(OUTPUT.length + 1);
  for (const name of Object.keys(features) as (keyof Features)[]) {
    const [row, value] = [WEIGHTS[name], features[name] ?? 0];
    for (let unit = 0; unit < sums.length; unit++) sums[unit] += row[unit] * value;
  }
  const score = OUTPUT.reduce((sum, weight, unit) => sum + weight * Math.tanh(sums[unit + 1]), sums[0]);
  return CALIBRATION.slope * score + CALIBRATION.offset;
}
