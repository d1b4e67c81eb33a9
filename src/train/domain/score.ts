import { sum } from "./shorthand.js";
import { type Features, OUTPUT, WEIGHTS } from "./weights.js";

/**
 * Made-up shorthand is harder to read than a real team's, which leaves the weights too unsure, and more of its slashed
 * forms stand for one word and fewer for a phrase. These four numbers make up for that, and were chosen on MaintNorm's
 * training split.
 */
const CALIBRATION = { slope: 1.25, offset: 0.6, contraction: -2, pieces: 0.7 };

/** The log-odds of a reading against keeping the form: a weighted sum of its features, and of a layer of tanh units. */
export function scoreOf(features: readonly Features[]): number {
  const sums = new Float64Array(OUTPUT.length + 1);
  for (const part of features) {
    for (const name of Object.keys(part) as (keyof Features)[]) {
      const [row, value] = [WEIGHTS[name], part[name] ?? 0];
      for (let unit = 0; value !== 0 && unit < sums.length; unit++) sums[unit] += row[unit] * value;
    }
  }
  const score = OUTPUT.reduce((total, weight, unit) => total + weight * Math.tanh(sums[unit + 1]), sums[0]);
  const { slope, offset, contraction, pieces } = CALIBRATION;
  const style = sum(
    features.map((part) => contraction * (part.contraction ?? 0) + pieces * (part.pieces ?? 0)),
  );
  return slope * score + offset + style;
}
