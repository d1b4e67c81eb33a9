import { describe, expect, it } from "vitest";
import { BACKENDS } from "../../../src/backend.js";
import { compileLexicon } from "../../../src/decode/fst/compile-lexicon.js";
import { grammarTransducer } from "../../../src/decode/fst/grammar.js";
import { transducerKernels } from "../../../src/decode/fst/kernels.js";
import { BACKOFF, EPSILON, Transducer } from "../../../src/decode/fst/transducer.js";
import { estimateNgrams } from "../../../src/lm/estimate.js";
import { LanguageModel } from "../../../src/lm/language-model.js";
import { packLanguageModel } from "../../../src/lm/pack.js";
import { SENTENCE_END } from "../../../src/model/word-ids.js";
import { Random } from "../../../src/random.js";
import { largestGap, randomText } from "../../lm/corpora.js";
import { allReadings, operations, type Reading, randomTransducer, sentence, sorted } from "./transducers.js";

const WORDS = [0, 3, 4, 5, 9];
const estimate = (order: number) =>
  estimateNgrams([randomText(1, 150, 12)], { order, vocabularySize: 12, maxNgrams: 200 }, "reference");
const bytes = packLanguageModel(estimate(3), { quantize: true });
const costsOf = (readings: Reading[]): number[] => readings.map(({ cost }) => cost);

describe.each(BACKENDS)("on the %s backend", (backend) => {
  const { compose, search } = operations(backend);

  it("composes each matching pair of paths exactly once", () => {
    const random = new Random(1);
    for (let round = 0; round < 40; round++) {
      const [left, right] = [randomTransducer(random, [0, 1]), randomTransducer(random, [0, 1])];
      const rightReadings = allReadings(right);
      const expected = allReadings(left).flatMap((first) =>
        rightReadings
          .filter((second) => `${first.outputs}` === `${second.inputs}`)
          .map((second) => ({
            cost: first.cost + second.cost,
            inputs: first.inputs,
            outputs: second.outputs,
          })),
      );
      expect(sorted(allReadings(compose(left, right)))).toEqual(sorted(expected));
    }
  });

  it("rewrites one word as many, and many as one", () => {
    const { transducer, symbols } = compileLexicon([
      { from: ["lmk"], to: ["let", "me", "know"], cost: 3 },
      { from: ["to", "morrow"], to: ["tomorrow"], cost: 4 },
      { from: ["to"], to: ["to"], cost: 0 },
    ]);
    const input = sentence(["lmk", "to", "morrow"].map((word) => symbols.indexOf(word)));
    const found = search(compose(input, transducer), 5);
    expect(
      found.map(({ cost, outputs }) => [cost, outputs.map((label) => symbols[label]).join(" ")]),
    ).toEqual([[7, "let me know tomorrow"]]);
  });

  it.each([undefined, 0, 100, 256])(
    "finds the n best that brute force does, at model weight %s",
    (weight) => {
      const random = new Random(2);
      const model = new LanguageModel(bytes);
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
          const found = search(lattice, count, weight === undefined ? undefined : bytes, weight);
          expect(costsOf(found)).toEqual(costsOf(expected.slice(0, count)));
          for (const reading of found) expect(expected).toContainEqual(reading);
        }
      }
    },
  );

  it.each([1, 2, 3, 5])("scores alike lazily and through back-off arcs at order %i", (order) => {
    const random = new Random(3);
    const ngrams = estimate(order);
    const [grammar, exact] = [grammarTransducer(ngrams), packLanguageModel(ngrams, { quantize: false })];
    for (let round = 0; round < 30; round++) {
      const lattice = randomTransducer(random, WORDS);
      const [eager, lazy] = [search(compose(lattice, grammar), 5), search(lattice, 5, exact)];
      expect(eager).toHaveLength(lazy.length);
      expect(largestGap(costsOf(eager), costsOf(lazy))).toBeLessThanOrEqual(order);
    }
  });

  it("prefers the first arc on a tie, along 100,000 ambiguous words whose costs pass 32 bits", () => {
    const lattice = new Transducer();
    for (let state = lattice.addState(); state < 100_000; state = lattice.addState()) {
      for (const output of [4, 3])
        lattice.addArc(state, { input: 3, output, cost: 2 ** 20, next: state + 1 });
    }
    lattice.setFinal(100_000);
    const [best] = search(lattice, 1);
    expect([best.cost, new Set(best.outputs)]).toEqual([100_000 * 2 ** 20, new Set([4])]);
    expect(search(lattice, 2, bytes)[1].outputs).toHaveLength(100_000);
  });

  it("finds no path where there is none", () => {
    expect(search(new Transducer(), 1)).toEqual([]);
    expect(search(compose(sentence([3]), sentence([4])), 1, bytes)).toEqual([]);
    expect(search(sentence([]), 3)).toEqual([{ cost: 0, inputs: [], outputs: [] }]);
  });

  it("refuses cycles, missing states and costs that overflow", () => {
    const withArc = (input: number, next: number, cost = 0): Transducer => {
      const transducer = sentence([]);
      transducer.addArc(0, { input, output: input === BACKOFF ? EPSILON : input, cost, next });
      return transducer;
    };
    expect(() => search(withArc(3, 0), 1)).toThrow("has a cycle");
    expect(() => search(withArc(3, 1), 1)).toThrow("a state that the transducer lacks");
    expect(() => compose(sentence([3]), withArc(3, -1))).toThrow("a state that the transducer lacks");
    expect(() => compose(sentence([3]), withArc(BACKOFF, 0))).toThrow("back-off arcs form a cycle");
    expect(() => compose(withArc(3, 0, 2 ** 30), withArc(3, 0, 2 ** 30))).toThrow("32 bits");
  });
});

it("gives the same arcs on both backends when costs tie, with one search reused", () => {
  const random = new Random(4);
  const lattices = Array.from({ length: 200 }, () => {
    const { finals, arcs } = randomTransducer(random, WORDS).toArrays();
    return { finals, arcs: arcs.map((field, index) => (index % 5 === 3 ? random.below(2) - 1 : field)) };
  });
  for (const model of [undefined, bytes]) {
    const [native, reference] = BACKENDS.map((backend) =>
      transducerKernels(backend).searchLattices(lattices, 4, model, 0),
    );
    expect(native).toEqual(reference);
  }
});
