import { FEATURES } from "../../rank/features.js";

/** A feature has at most this many thresholds, and so one bin more. */
export const MOST_CUTS = 32;
const VALUES = 2 ** 16;
/** In each byte of a word. */
const [ONES, TOP_BITS] = [0x01010101, 0x80808080];

/** Asks whether a feature's bin is above `cut`. None is above MOST_CUTS. */
export interface Split {
  feature: number;
  cut: number;
}

/** `counts` has the number of rows with each value, from the least that 16 bits hold. */
function thresholdsOf(counts: Uint32Array, rows: number): number[] {
  const distinct: number[] = [];
  for (let value = 0; value < VALUES; value++) if (counts[value] > 0) distinct.push(value);
  const cuts = new Set<number>();
  // Half the cuts divide the rows evenly, and half the values, so that rare extremes can be told apart.
  for (let cut = 0, at = 0, below = 0; cut < MOST_CUTS; cut += 2) {
    while (below + counts[distinct[at]] <= (rows * cut) / MOST_CUTS) below += counts[distinct[at++]];
    cuts.add(distinct[at]).add(distinct[Math.floor((distinct.length * cut) / MOST_CUTS)]);
  }
  cuts.delete(distinct[distinct.length - 1]);
  return [...cuts].sort((a, b) => a - b).map((value) => value - VALUES / 2);
}

/** Each feature's values cut at quantiles: a row is in bin b if its value is above b thresholds. */
export class Binned {
  readonly thresholds: number[][] = [];
  /** FEATURES bins for each row. */
  readonly byRow: Uint8Array;
  /** For each feature, four rows' bins in each word. */
  private readonly byFeature: Uint32Array[] = [];

  constructor(rows: readonly Int16Array[]) {
    const values = new Int16Array(rows.length * FEATURES);
    for (const [index, row] of rows.entries()) values.set(row, index * FEATURES);
    this.byRow = new Uint8Array(values.length);
    for (let feature = 0; feature < FEATURES; feature++) {
      const counts = new Uint32Array(VALUES);
      for (let at = feature; at < values.length; at += FEATURES) counts[values[at] + VALUES / 2]++;
      const thresholds = thresholdsOf(counts, rows.length);
      const binOf = new Uint8Array(VALUES);
      for (const [cut, threshold] of thresholds.entries()) binOf.fill(cut + 1, threshold + VALUES / 2 + 1);
      const words = new Uint32Array(Math.ceil(rows.length / 4));
      const bins = new Uint8Array(words.buffer);
      for (let row = 0, at = feature; row < rows.length; row++, at += FEATURES) {
        bins[row] = binOf[values[at] + VALUES / 2];
        this.byRow[at] = bins[row];
      }
      this.thresholds.push(thresholds);
      this.byFeature.push(words);
    }
  }

  /** Each row's leaf in the tree that asks these questions. */
  leavesOf(splits: readonly Split[]): Uint8Array {
    const leaves = new Uint32Array(this.byFeature[0].length);
    splits.forEach(({ feature, cut }, level) => {
      // A bin above the cut then carries into its byte's top bit.
      const [words, added] = [this.byFeature[feature], (127 - cut) * ONES];
      for (let at = 0; at < words.length; at++)
        leaves[at] |= ((words[at] + added) & TOP_BITS) >>> (7 - level);
    });
    return new Uint8Array(leaves.buffer);
  }
}
