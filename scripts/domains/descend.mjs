// Fits the scorer of src/train/domain/score.ts: cross-entropy over each form's targets and keeping it, by Adam.
import { Random } from "../../dist/random.js";

/** @import { Example } from "./examples.mjs" */

const BATCH = 64;

/**
 * Centres and scales the examples' values for the descent. The first is the constant 1, which takes up the means.
 * @param {Example[]} examples @param {number} width
 */
function standardise(examples, width) {
  const rows = examples.flatMap(({ options }) => options.map(({ values }) => values));
  const [means, squares] = [new Float64Array(width), new Float64Array(width)];
  for (const row of rows) {
    for (let at = 1; at < width; at++) {
      means[at] += row[at] / rows.length;
      squares[at] += row[at] ** 2 / rows.length;
    }
  }
  const spreads = [...means].map((mean, at) => Math.sqrt(Math.max(0.09, squares[at] - mean ** 2)));
  for (const row of rows) for (let at = 0; at < width; at++) row[at] = (row[at] - means[at]) / spreads[at];
  return { means, spreads };
}

/**
 * `weights` holds a row for each unit, the linear one first, and then the hidden units' outputs. Returns the loss.
 * @param {Example} example @param {Float64Array} weights @param {Float64Array} gradient
 * @param {number} units @param {number} width
 */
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

/** @typedef {{ units: number, epochs: number, rate: number, decay: number }} Descent */

/** @param {Example[]} examples @param {number} width @param {Descent} descent */
function descend(examples, width, { units, epochs, rate, decay }) {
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
  return { weights, loss };
}

/**
 * The mean of several fits, which is steadier on real text than any one: each feature's weights by unit, the linear
 * one first, and the hidden units' outputs. It overwrites the examples' values.
 * @param {Example[]} examples @param {Descent[]} descents
 */
export function fitScorer(examples, descents) {
  const width = examples[0].options[0].values.length;
  const { means, spreads } = standardise(examples, width);
  const rows = spreads.map(() => [0]);
  const [output, losses] = /** @type {number[][]} */ ([[], []]);
  for (const descent of descents) {
    const { weights, loss } = descend(examples, width, descent);
    rows.forEach((row, at) => {
      row[0] += weights[at] / spreads[at] / descents.length;
      for (let unit = 1; unit <= descent.units; unit++) row.push(weights[unit * width + at] / spreads[at]);
    });
    output.push(...weights.slice((descent.units + 1) * width).map((weight) => weight / descents.length));
    losses.push(loss);
  }
  rows[0] = rows[0].map((bias, unit) => rows.reduce((sum, row, at) => sum - row[unit] * means[at], bias));
  return { rows, output, losses };
}
