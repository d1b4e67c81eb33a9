import { farRows, inputsOf, type NetworkShape, placeOfSlot, placesOf } from "./shape.js";
import { FAR_WEIGHT, type Weights } from "./weights.js";

export interface Gradients {
  loss: number;
  hidden: Float32Array;
  output: Float32Array;
  /** One for each use of a row of the table. It may cover only the row's first values. */
  table: { row: number; gradient: Float32Array }[];
}

const rowOf = (matrix: Float32Array, row: number, width: number): Float32Array =>
  matrix.subarray(row * width, (row + 1) * width);

function addScaled(sum: Float32Array, scale: number, values: Float32Array): void {
  for (let i = 0; i < sum.length; i++) sum[i] += scale * values[i];
}

function forward(layer: Float32Array, input: Float32Array): Float32Array {
  const output = new Float32Array(layer.length / input.length);
  for (let unit = 0, at = 0; unit < output.length; unit++) {
    let sum = 0;
    for (let i = 0; i < input.length; i++) sum += layer[at++] * input[i];
    output[unit] = sum;
  }
  return output;
}

/** Adds to the layer's gradient, and returns the input's. */
function backward(
  layer: Float32Array,
  input: Float32Array,
  errors: Float32Array,
  gradient: Float32Array,
): Float32Array {
  const inputErrors = new Float32Array(input.length);
  errors.forEach((error, unit) => {
    if (error === 0) return;
    addScaled(inputErrors, error, rowOf(layer, unit, input.length));
    addScaled(rowOf(gradient, unit, input.length), error, input);
  });
  return inputErrors;
}

function softmax(scores: Float32Array): Float32Array {
  const best = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - best));
  const total = odds.reduce((sum, value) => sum + value);
  return odds.map((value) => value / total);
}

/**
 * Each context must pick its own centre word among all those of the batch, by softmax. The rivals are thus drawn
 * as the centres are, from some Q(word), and the best score is ln(Q(word | context) / Q(word)) plus a constant.
 * Undersampling a word scales both by one factor, so this is the text's own lift, and needs no other correction.
 */
export function batchGradients(shape: NetworkShape, weights: Weights, batch: Uint16Array): Gradients {
  const { dim, inputDim, reach } = shape;
  const places = placesOf(shape);
  const examples = Array.from({ length: batch.length / places }, (_, i) =>
    batch.subarray(i * places, (i + 1) * places),
  );
  const centres = new Float32Array(examples.length * dim);
  for (const [i, example] of examples.entries())
    centres.set(rowOf(weights.table, example[reach], dim), i * dim);

  const centreErrors = new Float32Array(centres.length);
  const gradients: Gradients = {
    loss: 0,
    hidden: new Float32Array(weights.hidden.length),
    output: new Float32Array(weights.output.length),
    table: [],
  };
  for (const [i, example] of examples.entries()) {
    const near = Array.from({ length: 2 * shape.window }, (_, slot) => example[placeOfSlot(shape, slot)]);
    const far = farRows(shape, example);
    const input = new Float32Array(inputsOf(shape));
    for (const [slot, row] of near.entries())
      addScaled(rowOf(input, slot, inputDim), 1, rowOf(weights.table, row, dim));
    const units = forward(weights.hidden, input).map((sum) => Math.max(0, sum));
    const context = forward(weights.output, units);
    for (const row of far) addScaled(context, FAR_WEIGHT, rowOf(weights.table, row, dim));

    const errors = softmax(forward(centres, context));
    gradients.loss -= Math.log(errors[i]);
    errors[i] -= 1;
    const contextErrors = backward(centres, context, errors, centreErrors);
    const unitErrors = backward(weights.output, units, contextErrors, gradients.output).map((error, unit) =>
      units[unit] > 0 ? error : 0,
    );
    const inputErrors = backward(weights.hidden, input, unitErrors, gradients.hidden);

    gradients.table.push({ row: example[reach], gradient: rowOf(centreErrors, i, dim) });
    for (const [slot, row] of near.entries())
      gradients.table.push({ row, gradient: rowOf(inputErrors, slot, inputDim) });
    const farErrors = contextErrors.map((error) => FAR_WEIGHT * error);
    for (const row of far) gradients.table.push({ row, gradient: farErrors });
  }
  return gradients;
}
