import type { Random } from "../../random.js";
import { inputsOf, type NetworkShape } from "./shape.js";

/** What a far word's row is multiplied by before it is added to the context. */
export const FAR_WEIGHT = 0.05;
const TABLE_SPREAD = 0.1;

/** Matrices, row by row. A layer has a row for each of its outputs. */
export interface Weights {
  table: Float32Array;
  hidden: Float32Array;
  output: Float32Array;
}

export function randomWeights(shape: NetworkShape, random: Random): Weights {
  const uniform = (length: number, deviation: number): Float32Array =>
    new Float32Array(length).map(() => (2 * random.fraction() - 1) * Math.sqrt(3) * deviation);
  return {
    table: uniform(shape.rows * shape.dim, TABLE_SPREAD),
    hidden: uniform(shape.hidden * inputsOf(shape), Math.sqrt(2 / inputsOf(shape))),
    output: uniform(shape.dim * shape.hidden, Math.sqrt(1 / shape.hidden)),
  };
}

/** The optimiser's record of squared gradients: one for each row of the table, and each weight of a layer. */
export function emptySquares(shape: NetworkShape): Weights {
  return {
    table: new Float32Array(shape.rows),
    hidden: new Float32Array(shape.hidden * inputsOf(shape)),
    output: new Float32Array(shape.dim * shape.hidden),
  };
}
