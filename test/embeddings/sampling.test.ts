import { expect, it } from "vitest";
import { huffmanPaths } from "../../src/embeddings/huffman.js";
import { aliasTable, drawWord, keepRates } from "../../src/embeddings/sampling.js";
import { sigmoid } from "../../src/embeddings/sigmoid.js";
import { Random } from "../../src/random.js";

it("thins only common words, by word2vec's formula", () => {
  const counts = Float64Array.of(0, 0, 0, 400, 595, 5);
  const rates = keepRates(counts, 0.004);
  expect(rates[3]).toBeCloseTo(0.11);
  expect([rates[0], rates[2], rates[5]]).toEqual([0, 1, 1]);
  expect([...keepRates(counts, 0)]).toEqual([0, 0, 1, 1, 1, 1]);
});

it("draws words in proportion to their weights", () => {
  const weights = Float64Array.of(0, 50, 0, 1, 30, 19);
  const table = aliasTable(weights);
  const random = new Random(1);
  const drawn = new Float64Array(weights.length);
  for (let i = 0; i < 100_000; i++) drawn[drawWord(table, random)]++;
  weights.forEach((weight, word) => {
    expect(Math.abs(drawn[word] - 1000 * weight)).toBeLessThanOrEqual(4 * Math.sqrt(1000 * weight));
  });
});

it("builds a Huffman tree whose leaves' probabilities sum to 1", () => {
  const counts = Float64Array.of(0, 45, 13, 12, 16, 9, 5);
  const { offsets, steps } = huffmanPaths(counts);
  const paths = Array.from(counts, (_, word) => steps.subarray(offsets[word], offsets[word + 1]));
  expect(paths.map(({ length }) => length)).toEqual([0, 1, 3, 3, 3, 4, 4]);
  const chanceOfOne = [0.3, 0.9, 0.45, 0.2, 0.6];
  const chance = (step: number): number => (step & 1 ? chanceOfOne[step >> 1] : 1 - chanceOfOne[step >> 1]);
  const leaves = paths.slice(1).map((path) => path.reduce((product, step) => product * chance(step), 1));
  expect(leaves.reduce((sum, leaf) => sum + leaf)).toBeCloseTo(1, 10);
});

it("keeps the sigmoid's table within 0.002 of the function", () => {
  for (let x = -20; x < 20; x += 0.037)
    expect(Math.abs(sigmoid(x) - 1 / (1 + Math.exp(-x)))).toBeLessThan(0.002);
});
