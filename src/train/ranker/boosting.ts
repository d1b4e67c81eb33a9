import type { ReportShare } from "../../progress.js";
import { Random } from "../../random.js";
import { TREE_LEAVES, type Tree } from "../../rank/trees.js";
import type { Choice } from "../examples/choices.js";
import { Binned } from "./binned.js";
import { growTree, type Sample } from "./grow-tree.js";

export interface BoostingOptions {
  trees: number;
  learningRate: number;
  /** Added to each leaf's sum of second derivatives. */
  regularisation: number;
  seed: number;
}

/** Each tree chooses among this share of the features, and learns from about this share of the rows. */
const FEATURE_SHARE = 0.55;
const ROW_SHARE = 0.7;
/** A row with a smaller gradient than this is seldom drawn, and counts for more when it is. */
const SETTLED_GRADIENT = 0.05;

/** The choices' fields, side by side. */
interface Answers {
  sizes: Uint8Array;
  rights: Int8Array;
  weights: Float32Array;
}

/** Fills `sample` anew. The loss is the cross-entropy of a softmax over each choice. */
function drawSample(
  { sizes, rights, weights }: Answers,
  odds: Float64Array,
  sample: Sample,
  random: Random,
): void {
  const { rows, derivatives } = sample;
  let size = 0;
  for (let choice = 0, first = 0; choice < sizes.length; first += sizes[choice++]) {
    let total = 1;
    for (let index = 0; index < sizes[choice]; index++) total += odds[first + index];
    for (let index = 0; index < sizes[choice]; index++) {
      const probability = odds[first + index] / total;
      const gradient = (index === rights[choice] ? 1 : 0) - probability;
      const chance = ROW_SHARE * Math.min(1, Math.abs(gradient) / SETTLED_GRADIENT);
      if (random.fraction() >= chance) continue;
      rows[size] = first + index;
      derivatives[2 * size] = (weights[choice] * gradient) / chance;
      derivatives[2 * size++ + 1] = (weights[choice] * probability * (1 - probability)) / chance;
    }
  }
  sample.size = size;
}

/** Gradient boosting by Newton steps, starting from the choices' own scores. */
export function boost(choices: readonly Choice[], options: BoostingOptions, report?: ReportShare): Tree[] {
  if (choices.length === 0) return [];
  const binned = new Binned(choices.flatMap((choice) => choice.options));
  const odds = Float64Array.from(choices.flatMap((choice) => choice.scores)).map(Math.exp);
  const answers = {
    sizes: Uint8Array.from(choices, (choice) => choice.options.length),
    rights: Int8Array.from(choices, ({ right }) => right),
    weights: Float32Array.from(choices, ({ weight }) => weight),
  };
  const sample = {
    size: 0,
    rows: new Uint32Array(odds.length),
    derivatives: new Float64Array(2 * odds.length),
  };
  const usable = [...binned.thresholds.keys()].filter((feature) => binned.thresholds[feature].length > 0);
  const random = new Random(options.seed);
  const factors = new Float64Array(TREE_LEAVES);
  return Array.from({ length: options.trees }, (_, index) => {
    report?.(index / options.trees);
    drawSample(answers, odds, sample, random);
    const features = usable.filter(() => random.fraction() < FEATURE_SHARE);
    const { splits, steps } = growTree(binned, sample, features, options.regularisation);
    const leaves = steps.map((step) => options.learningRate * step);
    factors.set(leaves.map(Math.exp));
    const leafOf = binned.leavesOf(splits);
    for (let row = 0; row < odds.length; row++) odds[row] *= factors[leafOf[row]];
    return {
      features: splits.map(({ feature }) => feature),
      thresholds: splits.map(({ feature, cut }) => binned.thresholds[feature][cut] ?? 2 ** 15 - 1),
      leaves,
    };
  });
}
