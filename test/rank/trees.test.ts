import { expect, test } from "vitest";
import { Random } from "../../src/random.js";
import { Feature } from "../../src/rank/features.js";
import { packTrees, TREE_DEPTH, TREE_LEAVES, type Tree } from "../../src/rank/trees.js";
import { decodingOn, draftOf, sigmoid } from "../decode/drafts.js";
import { many } from "../decode/random-drafts.js";
import { DECODERS } from "../support/backends.js";

// The native trees number a feature's thresholds in one byte where they can, and take 32 trees at a time.
test.each(DECODERS)(
  "the %s ranker adds one leaf of each tree, however many thresholds there are",
  (backend) => {
    const random = new Random(1);
    for (const distinct of [1, 3, 254, 255, 256, 400]) {
      const thresholds = [
        1,
        -(2 ** 15),
        2 ** 15 - 1,
        ...Array.from({ length: distinct }, (_, at) => 70 - 2 * at),
      ];
      const trees = Array.from(
        { length: Math.ceil(distinct / TREE_DEPTH) + 1 },
        (_, tree): Tree => ({
          features: many(TREE_DEPTH, () => Feature.Length),
          thresholds: Array.from(
            { length: TREE_DEPTH },
            (_, level) => thresholds[(tree * TREE_DEPTH + level) % distinct],
          ),
          leaves: many(TREE_LEAVES, () => (random.below(33) - 16) / 64),
        }),
      );
      for (const word of ["a", "aa", "a".repeat(60)]) {
        const draft = draftOf([[word, "x", 0]]);
        draft.tables.trees = packTrees(trees);
        const leafOf = ({ thresholds, leaves }: Tree): number =>
          leaves[
            thresholds.reduce(
              (leaf, threshold, level) => leaf + Number(word.length > threshold) * 2 ** level,
              0,
            )
          ];
        expect(decodingOn(backend).confidence(draft, word)).toBe(
          sigmoid(trees.reduce((sum, tree) => sum + leafOf(tree), 0)),
        );
      }
    }
  },
);
