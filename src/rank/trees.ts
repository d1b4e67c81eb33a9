import { toCost, toNats } from "../model/cost.js";
import { pack, type Unpacker } from "../model/packed.js";

/** Each level of a tree asks all its nodes one question, so a leaf's index is six comparisons. */
export const TREE_DEPTH = 6;
export const TREE_LEAVES = 1 << TREE_DEPTH;
/** So that no sum leaves the integers that a double holds. */
export const MAX_TREES = 1 << 16;

export interface Tree {
  features: number[];
  /** Level i sets bit i of the leaf's index if its feature is above its threshold. */
  thresholds: number[];
  /** In nats. */
  leaves: number[];
}

export function packTrees(trees: readonly Tree[]): Uint8Array {
  return pack([
    Uint8Array.from(trees.flatMap((tree) => tree.features)),
    Int16Array.from(trees.flatMap((tree) => tree.thresholds)),
    Int32Array.from(trees.flatMap((tree) => tree.leaves).map(toCost)),
  ]);
}

/** Boosted oblivious trees, read where they lie. */
export class Trees {
  readonly size: number;
  private readonly features: Uint8Array;
  private readonly thresholds: Int16Array;
  private readonly leaves: Int32Array;

  /** Takes the next three arrays. `width` is the number of features in a row. */
  constructor(arrays: Unpacker, width: number) {
    this.features = arrays.next(Uint8Array);
    this.thresholds = arrays.next(Int16Array);
    this.leaves = arrays.next(Int32Array);
    this.size = Math.floor(this.leaves.length / TREE_LEAVES);
    arrays.check(
      this.size <= MAX_TREES &&
        this.leaves.length === this.size * TREE_LEAVES &&
        this.features.length === this.size * TREE_DEPTH &&
        this.thresholds.length === this.size * TREE_DEPTH &&
        this.features.every((feature) => feature < width),
    );
  }

  /** In cost units. */
  sum(row: Int16Array): number {
    let sum = 0;
    for (let tree = 0; tree < this.size; tree++) {
      let leaf = 0;
      for (let level = 0, at = tree * TREE_DEPTH; level < TREE_DEPTH; level++, at++) {
        leaf |= Number(row[this.features[at]] > this.thresholds[at]) << level;
      }
      sum += this.leaves[tree * TREE_LEAVES + leaf];
    }
    return sum;
  }

  list(): Tree[] {
    return Array.from({ length: this.size }, (_, tree) => ({
      features: [...this.features.subarray(tree * TREE_DEPTH, (tree + 1) * TREE_DEPTH)],
      thresholds: [...this.thresholds.subarray(tree * TREE_DEPTH, (tree + 1) * TREE_DEPTH)],
      leaves: Array.from(this.leaves.subarray(tree * TREE_LEAVES, (tree + 1) * TREE_LEAVES), toNats),
    }));
  }
}
