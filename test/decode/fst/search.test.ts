import { describe, expect, it } from "vitest";
import { Transducer } from "../../../src/decode/fst/transducer.js";
import { estimateNgrams } from "../../../src/lm/estimate.js";
import { LanguageModel } from "../../../src/lm/language-model.js";
import { packLanguageModel } from "../../../src/lm/pack.js";
import { SENTENCE_END } from "../../../src/model/word-ids.js";
import { Random } from "../../../src/random.js";
import { randomText } from "../../lm/corpora.js";
import { allReadings, type Reading, randomTransducer, search, sentence, sorted } from "./transducers.js";

const WORDS = [0, 3, 4, 5, 9];
const ngrams = estimateNgrams(
  [randomText(1, 150, 12)],
  { order: 3, vocabularySize: 12, maxNgrams: 200 },
  "reference",
);
const model = new LanguageModel(packLanguageModel(ngrams, { quantize: true }));
const costsOf = (readings: Reading[]): number[] => readings.map(({ cost }) => cost);

// The native search is compared with this one through the decoder.
describe("the path search", () => {
  it.each([undefined, 0, 100, 256])(
    "finds the n best that brute force does, at model weight %s",
    (weight) => {
      const random = new Random(2);
      const rescored = (reading: Reading): Reading => ({
        ...reading,
        cost: model
          .score(Uint32Array.of(...reading.outputs, SENTENCE_END))
          .reduce((sum, cost) => sum + Math.floor((cost * (weight ?? 0)) / 256), reading.cost),
      });
      for (let round = 0; round < 40; round++) {
        const lattice = randomTransducer(random, [...WORDS, 77]);
        const expected = sorted(allReadings(lattice).map(rescored));
        for (const count of [1, 7]) {
          const found = search(lattice, count, weight === undefined ? undefined : model, weight);
          expect(costsOf(found)).toEqual(costsOf(expected.slice(0, count)));
          for (const reading of found) expect(expected).toContainEqual(reading);
        }
      }
    },
  );

  it("prefers the first arc on a tie, along 100,000 ambiguous words whose costs pass 32 bits", () => {
    const lattice = new Transducer();
    for (let state = lattice.addState(); state < 100_000; state = lattice.addState()) {
      for (const output of [4, 3])
        lattice.addArc(state, { input: 3, output, cost: 2 ** 20, next: state + 1 });
    }
    lattice.setFinal(100_000);
    const [best] = search(lattice, 1);
    expect([best.cost, new Set(best.outputs)]).toEqual([100_000 * 2 ** 20, new Set([4])]);
    expect(search(lattice, 2, model)[1].outputs).toHaveLength(100_000);
  });

  it("finds no path where there is none", () => {
    const deadEnd = new Transducer();
    deadEnd.addArc(deadEnd.addState(), { input: 3, output: 3, cost: 0, next: deadEnd.addState() });
    expect(search(new Transducer(), 1)).toEqual([]);
    expect(search(deadEnd, 1, model)).toEqual([]);
    expect(search(sentence([]), 3)).toEqual([{ cost: 0, inputs: [], outputs: [] }]);
  });

  it.each([
    [0, "has a cycle"],
    [1, "a state that the transducer lacks"],
  ])("refuses an arc to state %i of one", (next, problem) => {
    const lattice = sentence([]);
    lattice.addArc(0, { input: 3, output: 3, cost: 0, next });
    expect(() => search(lattice, 1)).toThrow(problem);
  });
});
