import { UNKNOWN } from "../model/word-ids.js";
import type { Random } from "../random.js";
import { addScaled, dot, type Vectors } from "./vectors.js";

export const HIDDEN_UNITS = 100;
/** Windows that are all scored before any of them moves the weights. */
export const RANKING_BATCH = 64;
/** The layers learn at this share of the word vectors' rate, since every window moves them. */
export const LAYER_RATE_SHARE = 1 / 32;

export interface RankingLayers {
  /** For each place in the window, and within it each hidden unit, a row as long as a word vector. */
  weights: Float32Array;
  /** The hidden units' biases, and then their output weights. */
  units: Float32Array;
}

export function randomLayers(windowLength: number, dim: number, random: Random): RankingLayers {
  const uniform = (bound: number): number => (2 * random.fraction() - 1) * bound;
  const weights = new Float32Array(windowLength * HIDDEN_UNITS * dim).map(() => uniform(1 / Math.sqrt(dim)));
  // Biases up to 1 start some units near saturation. Where none is, the context cancels and teaches nothing.
  const units = new Float32Array(2 * HIDDEN_UNITS).map((_, i) =>
    uniform(i < HIDDEN_UNITS ? 1 : 1 / Math.sqrt(HIDDEN_UNITS)),
  );
  return { weights, units };
}

/** The two windows of a pair share their context, and differ in their centre. */
type Part = "context" | "trueCentre" | "falseCentre";
type UnitValues = Record<Part, Float32Array>;

const hardTanh = (x: number): number => Math.max(-1, Math.min(x, 1));
const hardTanhSlope = (x: number): number => (x * x < 1 ? 1 : 0);

function unitValues(): UnitValues {
  const zeros = (): Float32Array => new Float32Array(HIDDEN_UNITS);
  return { context: zeros(), trueCentre: zeros(), falseCentre: zeros() };
}

/**
 * Collobert and Weston's network: f(window) = outputs . hardTanh(biases + weights x the window's vectors),
 * with the loss max(0, 1 - f(window) + f(window with a false centre word)).
 *
 * The context is multiplied once for both windows. Their errors cancel on it, too, at every unit but those
 * that only one of them saturates, so most of its weights need no update.
 */
export class RankingNetwork {
  private readonly weights: Float32Array;
  private readonly biases: Float32Array;
  private readonly outputs: Float32Array;
  private readonly length: number;

  constructor(
    private readonly vectors: Vectors,
    { weights, units }: RankingLayers,
  ) {
    this.weights = weights;
    this.biases = units.subarray(0, HIDDEN_UNITS);
    this.outputs = units.subarray(HIDDEN_UNITS);
    this.length = weights.length / (HIDDEN_UNITS * vectors.dim);
  }

  /** One step of gradient descent. Each window is its words (UNKNOWN past an end), then the false centre. */
  train(windows: readonly number[][], rate: number): void {
    const failed = windows
      .map((words) => ({ words, sums: this.unitSums(words) }))
      .filter(({ sums }) => this.margin(sums) < 1)
      .map(({ words, sums }) => ({ words, errors: this.updateUnits(sums, rate * LAYER_RATE_SHARE) }));
    for (let place = 0; place <= this.length; place++) {
      for (const { words, errors } of failed)
        this.updatePlace(place, words[place], errors[this.partOf(place)]);
    }
  }

  private partOf(place: number): Part {
    if (place === this.length) return "falseCentre";
    return place === this.length >> 1 ? "trueCentre" : "context";
  }

  private weightsStart(place: number, unit: number): number {
    return ((place === this.length ? this.length >> 1 : place) * HIDDEN_UNITS + unit) * this.vectors.dim;
  }

  /** Each centre's sums include the context's and the biases. */
  private unitSums(words: readonly number[]): UnitValues {
    const { data, dim } = this.vectors;
    const sums = unitValues();
    sums.context.set(this.biases);
    words.forEach((word, place) => {
      if (word === UNKNOWN) return;
      const part = sums[this.partOf(place)];
      for (let unit = 0; unit < HIDDEN_UNITS; unit++) {
        part[unit] += dot(this.weights, this.weightsStart(place, unit), data, word * dim, dim);
      }
    });
    for (const centre of [sums.trueCentre, sums.falseCentre])
      addScaled(centre, 0, 1, sums.context, 0, HIDDEN_UNITS);
    return sums;
  }

  private margin({ trueCentre, falseCentre }: UnitValues): number {
    return this.outputs.reduce(
      (sum, output, unit) => sum + output * (hardTanh(trueCentre[unit]) - hardTanh(falseCentre[unit])),
      0,
    );
  }

  /** Moves the biases and output weights, and returns the errors to pass down, times the rate. */
  private updateUnits({ trueCentre, falseCentre }: UnitValues, rate: number): UnitValues {
    const errors = unitValues();
    for (let unit = 0; unit < HIDDEN_UNITS; unit++) {
      errors.trueCentre[unit] = rate * this.outputs[unit] * hardTanhSlope(trueCentre[unit]);
      errors.falseCentre[unit] = -rate * this.outputs[unit] * hardTanhSlope(falseCentre[unit]);
      errors.context[unit] = errors.trueCentre[unit] + errors.falseCentre[unit];
      this.biases[unit] += errors.context[unit];
      this.outputs[unit] += rate * (hardTanh(trueCentre[unit]) - hardTanh(falseCentre[unit]));
    }
    return errors;
  }

  private updatePlace(place: number, word: number, errors: Float32Array): void {
    if (word === UNKNOWN) return;
    const { data, dim } = this.vectors;
    const step = new Float32Array(dim);
    errors.forEach((error, unit) => {
      if (error === 0) return;
      addScaled(step, 0, error, this.weights, this.weightsStart(place, unit), dim);
      addScaled(this.weights, this.weightsStart(place, unit), error, data, word * dim, dim);
    });
    addScaled(data, word * dim, 1 / LAYER_RATE_SHARE, step, 0, dim);
  }
}
