import { expect, it } from "vitest";
import { batchGradients } from "../../../src/lm/network/gradients.js";
import { networkKernels } from "../../../src/lm/network/kernels.js";
import { placesOf, shapeToArray } from "../../../src/lm/network/shape.js";
import type { Round } from "../../../src/lm/network/trainer.js";
import { emptySquares, randomWeights } from "../../../src/lm/network/weights.js";
import { Random } from "../../../src/random.js";
import { describeSimdLevels } from "../../embeddings/engines.js";
import { randomRows, SMALL_SHAPE } from "./fixtures.js";

const PARTS = ["table", "hidden", "output"] as const;

it.each(PARTS)("gives the gradient that finite differences give: %s", (part) => {
  const random = new Random(1);
  const weights = randomWeights(SMALL_SHAPE, random);
  weights.table = weights.table.map(() => random.fraction() - 0.5);
  const batch = randomRows(4 * placesOf(SMALL_SHAPE), random);
  const gradients = batchGradients(SMALL_SHAPE, weights, batch);
  const table = new Float32Array(weights.table.length);
  for (const { row, gradient } of gradients.table) {
    for (const [i, value] of gradient.entries()) table[row * SMALL_SHAPE.dim + i] += value;
  }
  const expected = { ...gradients, table }[part];
  expect(Math.max(...expected)).toBeGreaterThan(0.1);

  const step = 1e-3;
  for (let i = 0; i < expected.length; i += 3) {
    const weight = weights[part][i];
    const [above, below] = [step, -step].map((change) => {
      weights[part][i] = weight + change;
      return batchGradients(SMALL_SHAPE, weights, batch).loss;
    });
    weights[part][i] = weight;
    expect(Math.abs((above - below) / (2 * step) - expected[i])).toBeLessThan(1e-3);
  }
});

function someRound(): Round {
  const random = new Random(2);
  const squares = emptySquares(SMALL_SHAPE);
  // With a history of squares, a step follows the gradient's size as well as its sign.
  for (const part of PARTS) squares[part].fill(0.1);
  return {
    shape: shapeToArray(SMALL_SHAPE),
    weights: randomWeights(SMALL_SHAPE, random),
    squares,
    examples: randomRows(2 * 80 * placesOf(SMALL_SHAPE), random),
    batchSize: 80,
    schedule: Float32Array.of(0.2, 0.02, 0.5, 0.1, 0.01, 0.25),
    threads: 1,
  };
}

describeSimdLevels("a round of training", () => {
  it("takes the reference's steps", () => {
    const [start, reference, native] = [someRound(), someRound(), someRound()];
    networkKernels("reference").trainNetworkRound(reference);
    networkKernels("native").trainNetworkRound(native);
    for (const part of PARTS) {
      const gapTo = (other: Round): number =>
        Math.max(...reference.weights[part].map((weight, i) => Math.abs(weight - other.weights[part][i])));
      expect(gapTo(start)).toBeGreaterThan(0.01);
      expect(gapTo(native)).toBeLessThan(1e-4);
    }
  });
});

it.each<Partial<Round>>([
  { shape: Uint32Array.of(1) },
  { shape: shapeToArray({ ...SMALL_SHAPE, rows: 41 }) },
  { squares: emptySquares({ ...SMALL_SHAPE, hidden: 64 }) },
  { examples: someRound().examples.fill(SMALL_SHAPE.rows, -1) },
  { schedule: new Float32Array(9) },
  { batchSize: 40, schedule: new Float32Array(12) },
  { threads: 0 },
])("refuses a round whose parts do not fit: %#", (change) => {
  expect(() => networkKernels("native").trainNetworkRound({ ...someRound(), ...change })).toThrow(
    expect.objectContaining({ code: "USAGE" }),
  );
});
