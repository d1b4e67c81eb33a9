import type { ReportShare } from "../progress.js";
import { Random } from "../random.js";
import { FEATURES } from "../rank/features.js";
import { TREE_DEPTH, TREE_LEAVES, type Tree } from "../rank/trees.js";

/** The options of one token. They compete with each other and with keeping it, which scores 0. */
export interface Choice {
  options: Int16Array[];
  /** Each option's log-odds before any tree, in nats. */
  scores: number[];
  /** The index of the right option, or -1 if none is. */
  right: number;
  weight: number;
}

export interface BoostingOptions {
  trees: number;
  learningRate: number;
  /** Added to each leaf's sum of second derivatives. */
  regularisation: number;
  seed: number;
}

const BINS = 32;
/** Each tree chooses among this share of the features, and learns from about this share of the rows. */
const FEATURE_SHARE = 0.4;
const ROW_SHARE = 0.7;
/** A row with a smaller gradient than this is seldom drawn, and counts for more when it is. */
const SETTLED_GRADIENT = 0.03;

/** Each feature's values cut at quantiles: a row is in bin b if its value is above b thresholds. */
class Binned {
  readonly thresholds: number[][] = [];
  readonly bins: Uint8Array[] = [];

  constructor(rows: readonly Int16Array[]) {
    for (let feature = 0; feature < FEATURES; feature++) {
      const values = Int16Array.from(rows, (row) => row[feature]);
      const sorted = values.toSorted();
      const distinct = [...new Set(sorted)];
      // Half the cuts divide the rows evenly, and half the values, so that rare extremes can be told apart.
      const cuts = Array.from({ length: BINS / 2 }, (_, cut) =>
        [sorted, distinct].map((among) => among[Math.floor((among.length * cut * 2) / BINS)]),
      );
      const thresholds = [...new Set(cuts.flat())]
        .filter((value) => value < sorted[sorted.length - 1])
        .sort((a, b) => a - b);
      const binOf = new Map(distinct.map((value) => [value, thresholds.filter((cut) => value > cut).length]));
      this.thresholds.push(thresholds);
      this.bins.push(Uint8Array.from(values, (value) => binOf.get(value) as number));
    }
  }
}

/** The rows drawn for one tree, with the loss's first and second derivatives at each. */
interface Sample {
  rows: number[];
  gradients: number[];
  curvatures: number[];
}

/** The loss is the cross-entropy of a softmax over each choice. */
function drawSample(choices: readonly Choice[], scores: Float64Array, random: Random): Sample {
  const sample: Sample = { rows: [], gradients: [], curvatures: [] };
  const odds = scores.map(Math.exp);
  let first = 0;
  for (const { options, right, weight } of choices) {
    let total = 1;
    for (let index = 0; index < options.length; index++) total += odds[first + index];
    for (let index = 0; index < options.length; index++) {
      const probability = odds[first + index] / total;
      const gradient = Number(index === right) - probability;
      const chance = ROW_SHARE * Math.min(1, Math.abs(gradient) / SETTLED_GRADIENT);
      if (random.fraction() >= chance) continue;
      sample.rows.push(first + index);
      sample.gradients.push((weight * gradient) / chance);
      sample.curvatures.push((weight * probability * (1 - probability)) / chance);
    }
    first += options.length;
  }
  return sample;
}

/** For each cut of one feature, how much the loss falls if every leaf is split there. */
function cutGains(
  sample: Sample,
  leafOf: Uint8Array,
  leaves: number,
  bins: Uint8Array,
  regularisation: number,
): Float64Array {
  const width = 2 * (BINS + 1);
  const sums = new Float64Array(leaves * width);
  for (let index = 0; index < leafOf.length; index++) {
    const cell = leafOf[index] * width + 2 * bins[sample.rows[index]];
    sums[cell] += sample.gradients[index];
    sums[cell + 1] += sample.curvatures[index];
  }
  const gains = new Float64Array(BINS);
  for (let leaf = 0; leaf < leaves; leaf++) {
    const [start, last] = [leaf * width, (leaf + 1) * width - 2];
    for (let cell = start + 2; cell < last + 2; cell++) sums[cell] += sums[cell - 2];
    for (let cut = 0, cell = start; cut < BINS; cut++, cell += 2) {
      const below = sums[cell] ** 2 / (sums[cell + 1] + regularisation);
      const above = (sums[last] - sums[cell]) ** 2 / (sums[last + 1] - sums[cell + 1] + regularisation);
      gains[cut] += below + above;
    }
  }
  return gains;
}

/** Grows a tree, and adds its values to `scores`. */
function growTree(
  binned: Binned,
  sample: Sample,
  scores: Float64Array,
  options: BoostingOptions,
  random: Random,
): Tree {
  const tree: Tree = { features: [], thresholds: [], leaves: [] };
  const sampleLeaf = new Uint8Array(sample.rows.length);
  const rowLeaf = new Uint8Array(scores.length);
  for (let level = 0; level < TREE_DEPTH; level++) {
    let best = { gain: -1, feature: 0, cut: BINS };
    binned.thresholds.forEach((thresholds, feature) => {
      if (thresholds.length === 0 || random.fraction() >= FEATURE_SHARE) return;
      const gains = cutGains(sample, sampleLeaf, 1 << level, binned.bins[feature], options.regularisation);
      for (let cut = 0; cut < thresholds.length; cut++)
        if (gains[cut] > best.gain) best = { gain: gains[cut], feature, cut };
    });
    tree.features.push(best.feature);
    tree.thresholds.push(binned.thresholds[best.feature][best.cut] ?? 2 ** 15 - 1);
    const bins = binned.bins[best.feature];
    for (let row = 0; row < rowLeaf.length; row++) rowLeaf[row] |= Number(bins[row] > best.cut) << level;
    for (let index = 0; index < sampleLeaf.length; index++) sampleLeaf[index] = rowLeaf[sample.rows[index]];
  }
  const gradient = new Float64Array(TREE_LEAVES);
  const curvature = new Float64Array(TREE_LEAVES).fill(options.regularisation);
  sampleLeaf.forEach((leaf, index) => {
    gradient[leaf] += sample.gradients[index];
    curvature[leaf] += sample.curvatures[index];
  });
  tree.leaves = Array.from(gradient, (sum, leaf) => (options.learningRate * sum) / curvature[leaf]);
  for (let row = 0; row < scores.length; row++) scores[row] += tree.leaves[rowLeaf[row]];
  return tree;
}

/** Gradient boosting by Newton steps, starting from the choices' own scores. */
export function boost(choices: readonly Choice[], options: BoostingOptions, report?: ReportShare): Tree[] {
  if (choices.length === 0) return [];
  const binned = new Binned(choices.flatMap((choice) => choice.options));
  const scores = Float64Array.from(choices.flatMap((choice) => choice.scores));
  const random = new Random(options.seed);
  return Array.from({ length: options.trees }, (_, tree) => {
    report?.(tree / options.trees);
    return growTree(binned, drawSample(choices, scores, random), scores, options, random);
  });
}
