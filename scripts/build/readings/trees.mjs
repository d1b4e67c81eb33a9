// Fits the trees of src/train/readings/score.ts by Newton boosting, on the cross-entropy of each form's softmax.
import { Random } from "../../../dist/random.js";
import { FEATURE_NAMES, FORM_FEATURES, READING_FEATURES } from "../../../dist/train/readings/features.js";
import { SPLITS } from "../../../dist/train/readings/score.js";

/**
 * A form's readings. `shares` has the right share of each and then of keeping the form; with `isAny`, any that has one is right.
 * @typedef {{ rows: Float32Array[], shares: number[], isAny: boolean, weight: number }} Example
 */

export const FIT = { trees: 300, rate: 0.13, ridge: 5, featureShare: 0.3, rowShare: 0.6, start: -3 };
/** A row with a smaller gradient than this is seldom drawn, and counts for more when it is. */
const SETTLED = 0.1;
const BINS = 32;
const WIDTH = FEATURE_NAMES.length;
const SWAYS = Object.values({ ...FORM_FEATURES, ...READING_FEATURES }).map(([sway]) => sway);

/** Short thresholds between a feature's values: half at even steps through the rows, and half through the distinct values. @param {Float32Array} values */
function thresholdsOf(values) {
  const sorted = values.toSorted();
  const distinct = [...new Set(sorted)];
  const cuts = [sorted, distinct].flatMap((list) =>
    Array.from({ length: BINS / 2 - 1 }, (_, step) => {
      const at = distinct.indexOf(list[Math.floor((step * list.length) / (BINS / 2 - 1))]);
      return Number(((distinct[at] + (distinct[at + 1] ?? distinct[at])) / 2).toPrecision(3));
    }),
  );
  return [...new Set(cuts)].sort((a, b) => a - b);
}

/**
 * One tree's questions and leaves. A feature with a sway may only move the score its way, which bounds on each node ensure.
 * @param {Uint8Array[]} bins @param {number[]} features @param {number[]} drawn @param {Float64Array} slopes @param {Float64Array} curves
 */
function grow(bins, features, drawn, slopes, curves) {
  const nodes = [{ rows: drawn, low: -10, high: 10, feature: 0, cut: BINS, value: 0 }];
  const sums = new Float64Array(2 * BINS);
  for (let at = 0; at <= 2 * SPLITS; at++) {
    const node = nodes[at];
    const { rows, low, high } = node;
    /** @type {(slope: number, curve: number) => number} */
    const step = (slope, curve) => Math.max(low, Math.min(high, slope / (curve + FIT.ridge)));
    /** @type {(slope: number, curve: number, value: number) => number} */
    const worth = (slope, curve, value) => value * (2 * slope - value * (curve + FIT.ridge));
    const [slope, curve] = [slopes, curves].map((each) => rows.reduce((total, row) => total + each[row], 0));
    node.value = step(slope, curve);
    if (at >= SPLITS) continue;
    let [best, middle] = [worth(slope, curve, node.value) + 1e-6, 0];
    for (const feature of features) {
      const column = bins[feature];
      sums.fill(0);
      for (const row of rows) {
        sums[2 * column[row]] += slopes[row];
        sums[2 * column[row] + 1] += curves[row];
      }
      for (let cut = 0, below = 0, under = 0; cut < BINS - 1; cut++) {
        below += sums[2 * cut];
        under += sums[2 * cut + 1];
        const no = step(below, under);
        const yes = step(slope - below, curve - under);
        const gain = worth(below, under, no) + worth(slope - below, curve - under, yes);
        if (gain <= best || (yes - no) * SWAYS[feature] < 0 || Math.min(under, curve - under) < 1) continue;
        [best, middle, node.feature, node.cut] = [gain, (no + yes) / 2, feature, cut];
      }
    }
    const sway = node.cut === BINS ? 0 : SWAYS[node.feature];
    for (const side of [-1, 1]) {
      const own = rows.filter((row) => bins[node.feature][row] > node.cut === side > 0);
      const [least, most] = [sway * side > 0 ? middle : low, sway * side < 0 ? middle : high];
      nodes.push({ rows: own, low: least, high: most, feature: 0, cut: BINS, value: 0 });
    }
  }
  return nodes;
}

/** The text of a scorer's file. @param {readonly Example[]} examples */
export function fitTrees(examples) {
  const rows = examples.flatMap((example) => example.rows);
  const columns = FEATURE_NAMES.map((_, feature) => Float32Array.from(rows, (row) => row[feature]));
  const thresholds = columns.map((column) => thresholdsOf(column.filter((_, row) => row % 5 === 0)));
  const bins = columns.map((column, feature) =>
    Uint8Array.from(
      column,
      (value) => thresholds[feature].findLastIndex((cut) => value > Math.fround(cut)) + 1,
    ),
  );
  const odds = new Float64Array(rows.length).fill(Math.exp(FIT.start));
  const [slopes, curves] = [0, 1].map(() => new Float64Array(rows.length));
  const random = new Random(1);
  const lines = Array.from({ length: FIT.trees }, (_, tree) => {
    /** @type {number[]} */
    const drawn = [];
    let first = 0;
    for (const { shares, isAny, weight } of examples) {
      const size = shares.length - 1;
      let [total, right] = [1, shares[size]];
      for (let at = 0; at < size; at++) {
        total += odds[first + at];
        right += shares[at] * (isAny ? odds[first + at] : 1);
      }
      for (let at = 0; at < size; at++, first++) {
        const share = odds[first] / total;
        const slope = (shares[at] * (isAny ? odds[first] : 1)) / right - share;
        const chance = FIT.rowShare * Math.min(1, Math.abs(slope) / SETTLED);
        if (random.fraction() >= chance) continue;
        slopes[first] = (weight * slope) / chance;
        curves[first] = (weight * share * (1 - share)) / chance;
        drawn.push(first);
      }
    }
    const features = [...Array(WIDTH).keys()].filter(() => random.fraction() < FIT.featureShare);
    const nodes = grow(bins, features, drawn, slopes, curves);
    const leaves = nodes.map(({ value }) => Number((FIT.rate * value).toFixed(3)));
    const [factors, asked, cuts] = [
      leaves.map(Math.exp),
      nodes.map(({ feature }) => bins[feature]),
      nodes.map(({ cut }) => cut),
    ];
    for (let row = 0; row < rows.length; row++) {
      let at = 0;
      while (at < SPLITS) at = 2 * at + (asked[at][row] > cuts[at] ? 2 : 1);
      odds[row] *= factors[at];
    }
    return nodes.map(({ feature, cut }, at) =>
      at < SPLITS
        ? `${FEATURE_NAMES[feature]}>${thresholds[feature][cut] ?? 1e9}`
        : Number((leaves[at] + (tree === 0 ? FIT.start : 0)).toFixed(3)),
    );
  });
  return lines.map((cells) => `${cells.join("\t")}\n`).join("");
}
