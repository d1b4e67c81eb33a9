import { expect, test } from "vitest";
import { toNats } from "../../src/model/cost.js";
import { Random } from "../../src/random.js";
import { FEATURES, Feature } from "../../src/rank/features.js";
import { openTrees } from "../../src/rank/tree-ranker.js";
import { packTrees, type Tree } from "../../src/rank/trees.js";
import { boost, type Choice } from "../../src/train/ranker/boosting.js";

const OPTIONS = { trees: 120, learningRate: 0.15, regularisation: 4, seed: 1 };
const many = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index));

function row(values: Partial<Record<Feature, number>>): Int16Array {
  return Object.assign(new Int16Array(FEATURES), values);
}

/** Through the packed trees, so that training and decoding must read a tree alike. */
function scorerOf(trees: Tree[]): (features: Int16Array) => number {
  const packed = openTrees(packTrees(trees));
  return (features) => toNats(packed?.sum(features) ?? 0);
}

const lone = (features: Int16Array, isRight: boolean, score = 0, weight = 1): Choice => ({
  options: [features],
  scores: [score],
  right: isRight ? 0 : -1,
  weight,
});

test("learns an exclusive or, which no weighted sum can, beside a feature of noise", () => {
  const random = new Random(1);
  const draw = (): Int16Array =>
    row({
      [Feature.Share]: random.below(9) - 4,
      [Feature.Length]: random.below(8),
      [Feature.Cosine]: random.below(100),
    });
  const truth = (features: Int16Array): boolean =>
    features[Feature.Share] > 1 !== features[Feature.Length] > 2;
  const score = scorerOf(
    boost(
      many(1500, draw).map((features) => lone(features, truth(features))),
      OPTIONS,
    ),
  );
  expect(many(500, draw).filter((features) => score(features) > 0 !== truth(features))).toEqual([]);
});

test("reaches the weighted log-odds of the labels, from wherever the scores start", () => {
  // One in four is right, and counts twice: odds of 2 to 3.
  const choices = many(4000, (index) => lone(row({}), index % 4 === 0, 1.5, index % 4 === 0 ? 2 : 1));
  expect(1.5 + scorerOf(boost(choices, OPTIONS))(row({}))).toBeCloseTo(Math.log(2 / 3), 1);
});

test("shares a choice's probability among its options and keeping", () => {
  const options = [row({ [Feature.Kind]: 0 }), row({ [Feature.Kind]: 1 })];
  const rights = [0, 0, 0, 0, 1, 1, -1];
  const choices = many(3500, (index) => ({ options, scores: [0, 0], right: rights[index % 7], weight: 1 }));
  const [first, second] = options.map(scorerOf(boost(choices, OPTIONS)));
  expect(Math.abs(first - Math.log(4))).toBeLessThan(0.1);
  expect(Math.abs(second - Math.log(2))).toBeLessThan(0.1);
});

test("the seed decides the trees, and no choices give none", () => {
  const choices = many(200, (index) => lone(row({ [Feature.Length]: index % 9 }), index % 5 < 2));
  const grow = (seed: number): Tree[] => boost(choices, { ...OPTIONS, trees: 5, seed });
  expect(grow(1)).toEqual(grow(1));
  expect(grow(1)).not.toEqual(grow(2));
  expect(boost([], OPTIONS)).toEqual([]);
});
