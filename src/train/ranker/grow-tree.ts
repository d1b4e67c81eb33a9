import { FEATURES } from "../../rank/features.js";
import { TREE_DEPTH, TREE_LEAVES } from "../../rank/trees.js";
import { type Binned, MOST_CUTS, type Split } from "./binned.js";

/** The rows drawn for one tree, and the loss's first and second derivatives at each, in pairs. */
export interface Sample {
  size: number;
  rows: Uint32Array;
  derivatives: Float64Array;
}

/** A histogram has a pair of sums for each bin. A leaf has one for each feature that the tree may ask about. */
const CELLS = 2 * (MOST_CUTS + 1);

/** Adds the sample's rows that have `wanted` at the `mask` bit of their leaf to that leaf's histograms. */
function count(
  { byRow }: Binned,
  { size, rows, derivatives }: Sample,
  features: Uint8Array,
  leafOf: Uint8Array,
  [mask, wanted]: readonly number[],
  sums: Float64Array,
): void {
  for (let index = 0; index < size; index++) {
    if ((leafOf[index] & mask) !== wanted) continue;
    const first = rows[index] * FEATURES;
    const gradient = derivatives[2 * index];
    const curvature = derivatives[2 * index + 1];
    for (
      let at = 0, start = leafOf[index] * features.length * CELLS;
      at < features.length;
      at++, start += CELLS
    ) {
      const cell = start + 2 * byRow[first + features[at]];
      sums[cell] += gradient;
      sums[cell + 1] += curvature;
    }
  }
}

/** The question that lowers the loss most if every leaf is split by it. */
function bestSplit(
  { thresholds }: Binned,
  features: Uint8Array,
  sums: Float64Array,
  leaves: number,
  regularisation: number,
): Split {
  let best = { gain: -1, feature: 0, cut: MOST_CUTS };
  const gains = new Float64Array(MOST_CUTS);
  features.forEach((feature, at) => {
    const cuts = thresholds[feature].length;
    gains.fill(0);
    for (let leaf = 0; leaf < leaves; leaf++) {
      const start = (leaf * features.length + at) * CELLS;
      let [gradient, curvature, lowGradient, lowCurvature] = [0, 0, 0, 0];
      for (let cell = start; cell <= start + 2 * cuts; cell += 2) {
        gradient += sums[cell];
        curvature += sums[cell + 1];
      }
      for (let cut = 0; cut < cuts; cut++) {
        lowGradient += sums[start + 2 * cut];
        lowCurvature += sums[start + 2 * cut + 1];
        gains[cut] +=
          lowGradient ** 2 / (lowCurvature + regularisation) +
          (gradient - lowGradient) ** 2 / (curvature - lowCurvature + regularisation);
      }
    }
    for (let cut = 0; cut < cuts; cut++)
      if (gains[cut] > best.gain) best = { gain: gains[cut], feature, cut };
  });
  return best;
}

/** Grows an oblivious tree on the given features. `steps` has each leaf's Newton step. */
export function growTree(
  binned: Binned,
  sample: Sample,
  allowed: readonly number[],
  regularisation: number,
): { splits: Split[]; steps: number[] } {
  const { size, rows, derivatives } = sample;
  const features = Uint8Array.from(allowed);
  const leafOf = new Uint8Array(size);
  const sums = new Float64Array((TREE_LEAVES / 2) * features.length * CELLS);
  count(binned, sample, features, leafOf, [0, 0], sums);
  const splits: Split[] = [];
  for (let bit = 1; bit < TREE_LEAVES; bit *= 2) {
    const { feature, cut } = bestSplit(binned, features, sums, bit, regularisation);
    let above = 0;
    for (let index = 0; index < size; index++) {
      const isAbove = (cut - binned.byRow[rows[index] * FEATURES + feature]) >>> 31;
      leafOf[index] |= isAbove * bit;
      above += isAbove;
    }
    if (splits.push({ feature, cut }) === TREE_DEPTH) break;
    // Only the smaller side is counted. The other is what that leaves of its parent.
    const half = bit * features.length * CELLS;
    const [smaller, larger] = 2 * above < size ? [half, 0] : [0, half];
    if (smaller === 0) sums.copyWithin(half, 0, half).fill(0, 0, half);
    count(binned, sample, features, leafOf, [bit, smaller === 0 ? 0 : bit], sums);
    for (let cell = 0; cell < half; cell++) sums[larger + cell] -= sums[smaller + cell];
  }
  const gradient = new Float64Array(TREE_LEAVES);
  const curvature = new Float64Array(TREE_LEAVES).fill(regularisation);
  leafOf.forEach((leaf, index) => {
    gradient[leaf] += derivatives[2 * index];
    curvature[leaf] += derivatives[2 * index + 1];
  });
  return { splits, steps: Array.from(gradient, (sum, leaf) => sum / curvature[leaf]) };
}
