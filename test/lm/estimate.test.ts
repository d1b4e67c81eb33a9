import { describe, expect, it } from "vitest";
import { BACKENDS } from "../../src/backend.js";
import { type EstimateOptions, estimateNgrams } from "../../src/lm/estimate.js";
import { LanguageModel } from "../../src/lm/language-model.js";
import { countNgrams, forEachNgram, type Ngrams } from "../../src/lm/ngrams.js";
import { packLanguageModel } from "../../src/lm/pack.js";
import { perplexity } from "../../src/lm/perplexity.js";
import { normalizationError, probability, randomText, toIds } from "./corpora.js";

const vocabularySize = 60;
const text = randomText(1, 600, vocabularySize);

describe.each(BACKENDS)("estimateNgrams on the %s backend", (backend) => {
  const estimate = (options: Partial<EstimateOptions>, block = text): Ngrams =>
    estimateNgrams([block], { order: 3, vocabularySize, ...options }, backend);

  it("falls back to fixed discounts on three identical lines", () => {
    const { block } = toIds(["a b", "a b", "a b"]);
    const ngrams = estimate({}, block);
    // a, b and </s> each follow one word; half the mass is spread over them and <unk>.
    const unigram = 0.5 / 3 + 0.5 / 4;
    expect(probability(ngrams, [], 4)).toBeCloseTo(unigram, 6);
    expect(probability(ngrams, [3], 4)).toBeCloseTo(0.5 + 0.5 * unigram, 6);
    expect(probability(ngrams, [1, 3], 4)).toBeCloseTo(1.5 / 3 + 0.5 * (0.5 + 0.5 * unigram), 6);
    expect(normalizationError(ngrams)).toBeLessThan(1e-6);
  });

  it("adds alpha for each word", () => {
    const ngrams = estimate({ order: 2, smoothing: "additive", alpha: 1 }, toIds(["a a b"]).block);
    expect(probability(ngrams, [], 3)).toBeCloseTo((2 + 1) / (4 + 4), 6);
    expect(probability(ngrams, [3], 4)).toBeCloseTo((1 + 4 * (2 / 8)) / (2 + 4), 6);
  });

  it.each([1, 2, 3, 4, 5])("gives distributions at order %i", (order) => {
    const variants: Partial<EstimateOptions>[] = [
      {},
      { smoothing: "additive" },
      { minCounts: [9, 9, 10] },
      { maxNgrams: 300 },
    ];
    for (const options of variants)
      expect(normalizationError(estimate({ order, ...options }))).toBeLessThan(1e-5);
  });

  it("keeps exactly the n-grams that occur often enough", () => {
    const padded = ` 1 ${text.join(" ").replaceAll(/\b2\b/g, "2 1")} `;
    const occurrences = (words: Uint32Array): number =>
      padded.match(new RegExp(`(?= ${words.join(" ")} )`, "g"))?.length ?? 0;
    const list = (ngrams: Ngrams, length: number, least: number): string[] => {
      const listed: string[] = [];
      forEachNgram(
        ngrams.levels,
        length,
        (words) => occurrences(words) >= least && listed.push(words.join()),
      );
      return listed;
    };
    const pruned = estimate({ minCounts: [1, 2, 3] });
    for (const length of [2, 3]) expect(list(pruned, length, 0)).toEqual(list(estimate({}), length, length));
  });

  it("fits a size with less loss than a count threshold", () => {
    const measure = (ngrams: Ngrams): number =>
      perplexity(new LanguageModel(packLanguageModel(ngrams, { quantize: false })), [text]);
    const byCount = estimate({ minCounts: [1, 3] });
    const byLoss = estimate({ maxNgrams: countNgrams(byCount) });
    expect(countNgrams(byLoss)).toBeLessThanOrEqual(countNgrams(byCount));
    expect(measure(byLoss)).toBeLessThan(measure(byCount));
    expect(estimate({ maxNgrams: 1 }).levels[1].words).toHaveLength(0);
  });

  it.each([Infinity, 2000])("gives the reference's model of %d n-grams, whatever the memory", (maxNgrams) => {
    const large = randomText(2, 6000, vocabularySize);
    expect(estimate({ order: 4, maxNgrams, memoryBytes: 20_000, threads: 2 }, large)).toEqual(
      estimateNgrams([large], { order: 4, maxNgrams, vocabularySize }, "reference"),
    );
  });

  it("refuses bad options and text", () => {
    expect(() => estimate({ order: 6 })).toThrow("from 1 to 5");
    expect(() => estimate({ minCounts: [1, 3, 2] })).toThrow("do not fall");
    expect(() => estimate({ alpha: 0 })).toThrow("above 0");
    expect(() => estimate({ vocabularySize: 10 })).toThrow("in the vocabulary");
    expect(() => estimate({}, new Uint32Array())).toThrow("no text");
  });
});
