// Fits the scorer of src/train/adapt/score.ts: cross-entropy over each form's targets and keeping it, by Adam.
import { Random } from "../../dist/random.js";

const BATCH = 64;

/** Features are centred and scaled for the descent. The first is the constant 1, which takes up the means. */
function standardise(examples, width) {
  const rows = examples.flatMap(({ options }) => options.map(({ values }) => values));
  const mean = (of) => rows.reduce((sum, row) => sum + of(row), 0) / rows.length;
  const means = Array.from({ length: width }, (_, at) => (at === 0 ? 0 : mean((row) => row[at])));
  const spreads = means.map((centre, at) => Math.max(0.3, Math.sqrt(mean((row) => (row[at] - centre) ** 2))));
  for (const row of rows) for (let at = 0; at < width; at++) row[at] = (row[at] - means[at]) / spreads[at];
  return { means, spreads };
}

/** `weights` holds a row for each unit, the linear one first, and then the hidden units' outputs. Returns the loss. */
function addGradient({ weight, options }, weights, gradient, units, width) {
  const outputs = (units + 1) * width - 1;
  const odds = new Map();
  const passes = options.map(({ target, values }) => {
    const active = new Float64Array(units + 1);
    let score = 0;
    for (let unit = 0; unit <= units; unit++) {
      let sum = 0;
      for (let at = 0, row = unit * width; at < width; at++) sum += weights[row + at] * values[at];
      active[unit] = unit === 0 ? sum : Math.tanh(sum);
      score += unit === 0 ? sum : weights[outputs + unit] * active[unit];
    }
    odds.set(target, (odds.get(target) ?? 0) + Math.exp(score));
    return { active, own: Math.exp(score) };
  });
  const total = [...odds.values()].reduce((sum, each) => sum + each, 1);
  let loss = Math.log(total);
  options.forEach(({ target, share, values }, index) => {
    const { active, own } = passes[index];
    const part = (share * own) / odds.get(target);
    loss -= part * Math.log(odds.get(target));
    const error = weight * (own / total - part);
    for (let unit = 0; unit <= units && Math.abs(error) > 1e-3; unit++) {
      const slope = unit === 0 ? error : error * weights[outputs + unit] * (1 - active[unit] ** 2);
      if (unit > 0) gradient[outputs + unit] += error * active[unit];
      for (let at = 0, row = unit * width; at < width; at++) gradient[row + at] += slope * values[at];
    }
  });
  return weight * loss;
}

/** Returns each feature's weights by unit, and the hidden units' outputs. It overwrites the examples' values. */
export function descend(examples, { units, epochs, rate, decay }) {
  const width = examples[0].options[0].values.length;
  const { means, spreads } = standardise(examples, width);
  const random = new Random(1);
  const weights = Float64Array.from({ length: (units + 1) * width + units }, (_, at) =>
    at < width ? 0 : 0.2 * (random.fraction() - 0.5),
  );
  const [gradient, mean, square] = [0, 1, 2].map(() => new Float64Array(weights.length));
  const steps = Math.ceil((epochs * examples.length) / BATCH);
  let loss = 0;
  for (let step = 1; step <= steps; step++) {
    gradient.fill(0);
    for (let taken = 0; taken < BATCH; taken++)
      loss +=
        (addGradient(examples[random.below(examples.length)], weights, gradient, units, width) - loss) /
        examples.length;
    for (let at = 0; at < weights.length; at++) {
      const slope = gradient[at] / BATCH + decay * weights[at];
      mean[at] += 0.1 * (slope - mean[at]);
      square[at] += 0.01 * (slope ** 2 - square[at]);
      weights[at] -=
        (rate * (1 - step / steps) * mean[at]) / (Math.sqrt(square[at] / (1 - 0.99 ** step)) + 1e-8);
    }
  }
  const rows = spreads.map((spread, at) =>
    Array.from({ length: units + 1 }, (_, unit) => weights[unit * width + at] / spread),
  );
  rows[0] = rows[0].map((bias, unit) => rows.reduce((sum, row, at) => sum - row[unit] * means[at], bias));
  return { rows, output: [...weights.subarray((units + 1) * width)], loss };
}
