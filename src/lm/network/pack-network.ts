import { COST_PER_NAT } from "../../model/cost.js";
import { pack } from "../../model/packed.js";
import { inputsOf, type NetworkShape, shapeToArray } from "./shape.js";
import { FAR_WEIGHT, type Weights } from "./weights.js";

/** Rounds a matrix to bytes, with one scale for each group: weight ≈ byte × scales[groupOf(index)]. */
function toBytes(
  weights: Float32Array,
  groups: number,
  groupOf: (index: number) => number,
): { bytes: Int8Array; scales: Float64Array } {
  const scales = new Float64Array(groups).fill(Number.MIN_VALUE);
  weights.forEach((weight, i) => {
    scales[groupOf(i)] = Math.max(scales[groupOf(i)], Math.abs(weight) / 127);
  });
  return {
    bytes: new Int8Array(weights.map((weight, i) => Math.round(weight / scales[groupOf(i)]))),
    scales,
  };
}

const toFixed = (value: number, bits: number): number => Math.min(2 ** 32 - 1, Math.round(value * 2 ** bits));

/** Each stage's scales are folded into the weights of the next, so only the last has any left to store. */
export function packNetwork(shape: NetworkShape, rowOfWord: Uint16Array, weights: Weights): Uint8Array {
  const { dim, inputDim, hidden: units } = shape;
  const inputs = inputsOf(shape);
  const table = toBytes(weights.table, dim, (i) => i % dim);
  const hidden = toBytes(
    weights.hidden.map((weight, i) => weight * 2 * table.scales[i % inputDim]),
    units,
    (i) => Math.floor(i / inputs),
  );
  // A byte b is read as (b + 128) >> 1, which is b / 2 + 63.75 on average.
  const offsets = Int32Array.from(hidden.scales, (_, unit) =>
    Math.round(
      -63.75 * hidden.bytes.subarray(unit * inputs, (unit + 1) * inputs).reduce((sum, byte) => sum + byte),
    ),
  );
  const output = toBytes(
    weights.output.map((weight, i) => weight * hidden.scales[i % units]),
    dim,
    (i) => Math.floor(i / units),
  );
  return pack([
    shapeToArray(shape),
    rowOfWord,
    table.bytes,
    hidden.bytes,
    offsets,
    output.bytes,
    Uint32Array.from(table.scales, (scale, i) => toFixed(COST_PER_NAT * scale * output.scales[i], 32)),
    Uint32Array.from(table.scales, (scale) => toFixed(COST_PER_NAT * scale * scale * FAR_WEIGHT, 16)),
  ]);
}
