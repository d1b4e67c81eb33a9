import { batchGradients } from "./gradients.js";
import { placesOf, shapeFromArray } from "./shape.js";
import type { Weights } from "./weights.js";

/** Added under each root, so that a weight with next to no gradient stays where it is. */
const LEAST_ROW_SQUARES = 1e-3;
const LEAST_SQUARE = 1e-12;

/** Some batches of training. The weights and the squares are changed in place. */
export interface Round {
  shape: Uint32Array;
  weights: Weights;
  squares: Weights;
  examples: Uint16Array;
  batchSize: number;
  /** Three for each batch: the table's rate, the layers' rate, and the share of a layer's squares to renew. */
  schedule: Float32Array;
  threads: number;
}

/** RMSProp. */
function updateLayer(
  layer: Float32Array,
  squares: Float32Array,
  gradient: Float32Array,
  rate: number,
  renewal: number,
): void {
  for (let i = 0; i < layer.length; i++) {
    squares[i] = (1 - renewal) * squares[i] + renewal * gradient[i] ** 2 + LEAST_SQUARE;
    layer[i] -= (rate * gradient[i]) / Math.sqrt(squares[i]);
  }
}

export function trainNetworkRound(round: Round): void {
  const { weights, squares, examples, schedule } = round;
  const shape = shapeFromArray(round.shape);
  const length = round.batchSize * placesOf(shape);
  for (let batch = 0; batch * length < examples.length; batch++) {
    const [tableRate, layerRate, renewal] = schedule.subarray(3 * batch);
    const gradients = batchGradients(shape, weights, examples.subarray(batch * length, (batch + 1) * length));
    updateLayer(weights.output, squares.output, gradients.output, layerRate, renewal);
    updateLayer(weights.hidden, squares.hidden, gradients.hidden, layerRate, renewal);
    // AdaGrad by rows, which gives a rare word long steps.
    for (const { row, gradient } of gradients.table) {
      squares.table[row] += gradient.reduce((sum, value) => sum + value * value, 0) / shape.dim;
      const step = tableRate / Math.sqrt(squares.table[row] + LEAST_ROW_SQUARES);
      for (let i = 0; i < gradient.length; i++) weights.table[row * shape.dim + i] -= step * gradient[i];
    }
  }
}
