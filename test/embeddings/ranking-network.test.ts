import { expect, it } from "vitest";
import {
  HIDDEN_UNITS,
  LAYER_RATE_SHARE,
  RankingNetwork,
  randomLayers,
} from "../../src/embeddings/ranking-network.js";
import { Random } from "../../src/random.js";

const DIM = 4;
type Parameters = Record<"data" | "weights" | "units", number[]>;

/** The network as it is published: one whole window at a time, in double precision. */
function score({ data, weights, units }: Parameters, words: readonly number[]): number {
  let total = 0;
  for (let unit = 0; unit < HIDDEN_UNITS; unit++) {
    let sum = units[unit];
    words.forEach((word, place) => {
      for (let d = 0; d < DIM; d++)
        sum += weights[(place * HIDDEN_UNITS + unit) * DIM + d] * data[word * DIM + d];
    });
    total += units[HIDDEN_UNITS + unit] * Math.max(-1, Math.min(sum, 1));
  }
  return total;
}

function loss(parameters: Parameters, [left, centre, right, falseCentre]: readonly number[]): number {
  return Math.max(
    0,
    1 - score(parameters, [left, centre, right]) + score(parameters, [left, falseCentre, right]),
  );
}

function setUp() {
  const random = new Random(1);
  const data = new Float32Array(7 * DIM).map(() => 2 * random.fraction() - 1);
  const arrays = { data, ...randomLayers(3, DIM, random) };
  return {
    network: new RankingNetwork({ dim: DIM, data }, arrays),
    snapshot: (): Parameters => ({ data: [...data], weights: [...arrays.weights], units: [...arrays.units] }),
  };
}

it("steps down the loss's numerical gradient in every parameter", () => {
  const { network, snapshot } = setUp();
  const window = [3, 4, 5, 6];
  const rate = 0.01;
  const before = snapshot();
  expect(loss(before, window)).toBeGreaterThan(0);
  network.train([window], rate);
  const after = snapshot();

  for (const name of ["data", "weights", "units"] as const) {
    const gradient = before[name].map((value, i) => {
      const lossAt = (moved: number): number =>
        loss({ ...before, [name]: before[name].with(i, moved) }, window);
      return (lossAt(value + 1e-6) - lossAt(value - 1e-6)) / 2e-6;
    });
    const ownRate = name === "data" ? rate : rate * LAYER_RATE_SHARE;
    const errors = gradient.map((slope, i) => Math.abs((before[name][i] - after[name][i]) / ownRate - slope));
    expect(Math.max(...gradient.map(Math.abs))).toBeGreaterThan(0.05);
    expect(Math.max(...errors)).toBeLessThan(1e-3);
  }
});

it("stops moving once the margin is met", () => {
  const { network, snapshot } = setUp();
  const window = [3, 4, 5, 6];
  for (let step = 0; step < 100; step++) network.train([window], 0.1);
  const met = snapshot();
  expect(loss(met, window)).toBe(0);
  network.train([window], 0.1);
  expect(snapshot()).toEqual(met);
});
