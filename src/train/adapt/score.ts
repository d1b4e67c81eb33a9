import { type Features, OUTPUT, WEIGHTS } from "./weights.js";

/** The log-odds of a reading against keeping the form: a weighted sum of its features, and of a layer of tanh units. */
export function scoreOf(features: Features): number {
  const sums = new Float64Array(OUTPUT.length + 1);
  for (const name of Object.keys(features) as (keyof Features)[]) {
    const [row, value] = [WEIGHTS[name], features[name] ?? 0];
    for (let unit = 0; unit < sums.length; unit++) sums[unit] += row[unit] * value;
  }
  return OUTPUT.reduce((score, weight, unit) => score + weight * Math.tanh(sums[unit + 1]), sums[0]);
}
