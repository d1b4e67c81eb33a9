import { describe, expect, it } from "vitest";
import { estimateNgrams } from "../../src/lm/estimate.js";
import { fitInterpolationWeight, interpolateNgrams } from "../../src/lm/interpolate.js";
import { normalizeProbabilities } from "../../src/lm/ngrams.js";
import { renumberNgrams } from "../../src/lm/renumber.js";
import { normalizationError, probability, randomText, tokenProbabilities } from "./corpora.js";

const estimate = (block: Uint32Array, order: number, vocabularySize: number) =>
  estimateNgrams([block], { order, vocabularySize }, "reference");
const generalText = randomText(1, 800, 60);
/** Shares the ids below 20 with the general text, and has its own from 70. */
const domainText = (seed: number) => randomText(seed, 300, 40).map((id) => (id < 20 ? id : id + 50));
const general = estimate(generalText, 3, 60);
const domain = estimate(domainText(2), 2, 90);

describe("interpolation", () => {
  const mixed = interpolateNgrams(domain, general, 0.3);

  it("is a distribution over both vocabularies", () => {
    expect(mixed.levels).toHaveLength(3);
    expect(new Set(mixed.levels[0].words)).toEqual(
      new Set([...domain.levels[0].words, ...general.levels[0].words]),
    );
    expect(normalizationError(mixed)).toBeLessThan(1e-5);
  });

  it("mixes the probabilities of a listed n-gram", () => {
    const expected = 0.3 * probability(domain, [4, 4], 3) + 0.7 * probability(general, [4, 4], 3);
    expect(probability(mixed, [4, 4], 3)).toBeCloseTo(expected, 6);
  });

  it("fits the weight that a grid search finds", () => {
    const [a, b] = [estimate(randomText(3, 300, 12), 3, 12), estimate(randomText(4, 200, 12), 2, 12)];
    const heldOut = randomText(5, 300, 12);
    const [p, q] = [a, b].map((ngrams) => tokenProbabilities(ngrams, heldOut));
    const likelihoods = Array.from({ length: 101 }, (_, step) =>
      p.reduce((sum, value, index) => sum + Math.log(step * value + (100 - step) * q[index]), 0),
    );
    const best = likelihoods.indexOf(Math.max(...likelihoods)) / 100;
    expect(Math.abs(fitInterpolationWeight(a, b, [heldOut]) - best)).toBeLessThan(0.01);
  });

  it("favours the model whose text is held out, and neither with no text", () => {
    expect(fitInterpolationWeight(domain, general, [domainText(6)])).toBeGreaterThan(0.6);
    expect(fitInterpolationWeight(domain, general, [randomText(7, 300, 60)])).toBeLessThan(0.4);
    expect(fitInterpolationWeight(domain, general, [])).toBe(0.5);
  });
});

describe("renumberNgrams", () => {
  it("keeps every probability under a permutation", () => {
    const newIdOf = new Uint32Array(60).map((_, id) => (id < 3 ? id : 100 - id));
    const renumbered = renumberNgrams(general, newIdOf, 100);
    expect(
      tokenProbabilities(
        renumbered,
        generalText.map((id) => newIdOf[id]),
      ),
    ).toEqual(tokenProbabilities(general, generalText));
  });

  it("pools words that share an id, and stays a distribution", () => {
    const newIdOf = new Uint32Array(50).map((_, id) => (id === 3 ? 4 : id));
    const renumbered = renumberNgrams(general, newIdOf, 50);
    expect(probability(renumbered, [], 4)).toBeCloseTo(
      probability(general, [], 3) + probability(general, [], 4),
      6,
    );
    expect(normalizationError(renumbered)).toBeLessThan(1e-5);
  });
});

it("probabilities that rounding has pushed past 1 are scaled back around the back-off weight", () => {
  const rounded = estimate(generalText, 3, 60);
  for (const level of rounded.levels) level.probabilities = level.probabilities.map((value) => value * 1.01);
  normalizeProbabilities(rounded).levels.forEach(({ probabilities }, depth) => {
    probabilities.forEach((value, entry) => {
      expect(value).toBeCloseTo(general.levels[depth].probabilities[entry], 5);
    });
  });
});
