import { describe, expect, it } from "vitest";
import { BACKENDS } from "../../src/backend.js";
import { LonghandError } from "../../src/errors.js";
import { estimateNgrams } from "../../src/lm/estimate.js";
import { languageModelKernels } from "../../src/lm/kernels.js";
import { LanguageModel } from "../../src/lm/language-model.js";
import { countNgrams } from "../../src/lm/ngrams.js";
import { packLanguageModel } from "../../src/lm/pack.js";
import { perplexity } from "../../src/lm/perplexity.js";
import { renumberNgrams } from "../../src/lm/renumber.js";
import { countPackedNgrams, unpackNgrams } from "../../src/lm/unpack.js";
import { toCost } from "../../src/model/cost.js";
import { MAX_VOCABULARY, SENTENCE_END, UNKNOWN } from "../../src/model/word-ids.js";
import { Random } from "../../src/random.js";
import { largestGap, randomText, toIds, tokenProbabilities } from "./corpora.js";

const vocabularySize = 200;
const training = randomText(1, 3000, vocabularySize);
const heldOut = randomText(2, 400, vocabularySize + 50);
const estimate = (order: number, maxNgrams?: number) =>
  estimateNgrams([training], { order, vocabularySize, maxNgrams }, "reference");
const scoreOnBoth = (bytes: Uint8Array, block: Uint32Array): Int32Array => {
  const [native, reference] = BACKENDS.map((backend) =>
    languageModelKernels(backend).scoreTokens(bytes, block),
  );
  expect(native).toEqual(reference);
  return native;
};

describe("a packed language model", () => {
  it.each([1, 2, 3, 4, 5])("scores as its trie does at order %i, pruned or not", (order) => {
    for (const ngrams of [estimate(order), estimate(order, 3000), estimate(order, 250)]) {
      const expected = tokenProbabilities(ngrams, heldOut).map((probability) =>
        toCost(-Math.log(probability)),
      );
      const [exact, quantized] = [false, true].map((quantize) => packLanguageModel(ngrams, { quantize }));
      expect(largestGap(scoreOnBoth(exact, heldOut), expected)).toBeLessThanOrEqual(order);
      expect(largestGap(scoreOnBoth(quantized, heldOut), expected)).toBeLessThan(toCost(0.1));
    }
  });

  it.each([1, 2, 3, 4, 5])("gives a sentence the sum of its words' costs, at order %i", (order) => {
    for (const ngrams of [estimate(order), estimate(order, 3000)]) {
      const lm = new LanguageModel(packLanguageModel(ngrams, { quantize: true }));
      for (let start = 0, end = 0; start < heldOut.length; start = end) {
        end = heldOut.indexOf(SENTENCE_END, start) + 1;
        const sentence = heldOut.slice(start, end);
        expect(lm.sentenceCost([...sentence])).toBe(lm.score(sentence).reduce((sum, cost) => sum + cost));
      }
    }
  });

  it.each([1, 2, 3])("gives a pair the lift that scoring it from no context does, at order %i", (order) => {
    const lm = new LanguageModel(packLanguageModel(estimate(order, 3000), { quantize: false }));
    for (let at = 1; at < heldOut.length; at++) {
      const [first, second] = [heldOut[at - 1], heldOut[at]];
      lm.cost(lm.empty, first);
      expect(lm.pairLift(first, second)).toBe(lm.unigramCost(second) - lm.cost(lm.next, second));
    }
  });

  it.each([false, true])("unpacks to the same model when quantize is %s", (quantize) => {
    const ngrams = estimate(4);
    const bytes = packLanguageModel(ngrams, { quantize });
    const unpacked = unpackNgrams(bytes);
    expect(countPackedNgrams(bytes)).toBe(ngrams.levels.flatMap((level) => [...level.words]).length);
    expect(unpacked.levels.map((level) => level.words)).toEqual(ngrams.levels.map((level) => level.words));
    expect(scoreOnBoth(packLanguageModel(unpacked, { quantize: false }), heldOut)).toEqual(
      scoreOnBoth(bytes, heldOut),
    );
  });

  it("takes under six bytes an n-gram when quantized", () => {
    const ngrams = estimate(3);
    expect(packLanguageModel(ngrams, { quantize: true }).length / countNgrams(ngrams)).toBeLessThan(6);
  });

  it("holds ids of 24 bits", () => {
    const ngrams = estimate(3);
    const newIdOf = new Uint32Array(vocabularySize).map((_, id) => (id < 3 ? id : id * 50_000));
    const spread = renumberNgrams(ngrams, newIdOf, MAX_VOCABULARY);
    expect(
      scoreOnBoth(
        packLanguageModel(spread, { quantize: true }),
        training.map((id) => newIdOf[id]),
      ),
    ).toEqual(scoreOnBoth(packLanguageModel(ngrams, { quantize: true }), training));
  });

  it("treats a word that never occurred as <unk>, in a context too", () => {
    const ngrams = estimateNgrams(
      [Uint32Array.of(3, 0, 5, 2, 5, 3, 2)],
      { order: 3, vocabularySize: 9 },
      "reference",
    );
    const bytes = packLanguageModel(ngrams, { quantize: false });
    const model = new LanguageModel(bytes);
    expect([UNKNOWN, 3, 4, 8, 99].map((word) => model.knows(word))).toEqual([
      false,
      true,
      false,
      false,
      false,
    ]);
    for (const word of [4, 8, 2 ** 32 - 1]) {
      expect(scoreOnBoth(bytes, Uint32Array.of(3, word, 5, 2))).toEqual(
        model.score(Uint32Array.of(3, 0, 5, 2)),
      );
      expect(model.unigramCost(word)).toBe(model.cost(model.empty, UNKNOWN));
    }
  });

  it("has the perplexity of an even choice", () => {
    const { block, words } = toIds(["a b <unk>"]);
    const ngrams = estimateNgrams([block], { order: 1, vocabularySize: words.length }, "reference");
    expect(
      perplexity(new LanguageModel(packLanguageModel(ngrams, { quantize: false })), [block]),
    ).toBeCloseTo(4, 3);
  });

  it("is refused, or scored alike by both backends, when damaged", () => {
    const random = new Random(3);
    const whole = packLanguageModel(estimate(5, 600), { quantize: false });
    for (let round = 0; round < 300; round++) {
      const bytes = whole.slice();
      for (let left = 1 + random.below(round); left > 0; left--) {
        bytes[random.below(round < 100 ? 120 : bytes.length)] = random.below(256);
      }
      const [native, reference] = BACKENDS.map((backend) => {
        try {
          return languageModelKernels(backend).scoreTokens(bytes, heldOut).join();
        } catch (error) {
          if (error instanceof LonghandError) return error.code;
          throw error;
        }
      });
      expect(native).toBe(reference);
    }
  });
});
