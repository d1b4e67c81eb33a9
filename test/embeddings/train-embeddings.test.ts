import { expect, it } from "vitest";
import type { BackendName } from "../../src/backend.js";
import { EMBEDDING_LOSSES, type EmbeddingOptions } from "../../src/embeddings/embedding-options.js";
import { embeddingKernels } from "../../src/embeddings/kernels.js";
import { nearestNeighbours } from "../../src/embeddings/neighbours.js";
import { trainEmbeddings } from "../../src/embeddings/train-embeddings.js";
import { rowOf } from "../../src/embeddings/vectors.js";
import { SENTENCE_END } from "../../src/model/word-ids.js";
import { Random } from "../../src/random.js";
import { describeEngines, describeSimdLevels } from "./engines.js";

const TOPICS = 4;
const WORDS = new Uint32Array(20).map((_, i) => 3 + i);
const COUNTS = new Float64Array(3 + WORDS.length).fill(100);
const OPTIONS: EmbeddingOptions = {
  loss: "ns",
  dim: 12,
  window: 2,
  epochs: 1,
  threads: 1,
  seed: 1,
  sample: 0,
};

/** Each sentence's words are of one topic: their id modulo TOPICS. */
function corpus(sentences: number): Uint32Array {
  const random = new Random(7);
  const sentence = (topic: number): number[] =>
    Array.from({ length: 7 }, () => WORDS[topic + TOPICS * random.below(WORDS.length / TOPICS)]);
  return Uint32Array.from(
    Array.from({ length: sentences }, (_, i) => [...sentence(i % TOPICS), SENTENCE_END]).flat(),
  );
}

function train(backend: BackendName, sentences: number, options: Partial<EmbeddingOptions>) {
  return trainEmbeddings([corpus(sentences)], COUNTS, { ...OPTIONS, ...options }, backend);
}

describeEngines("training", (backend) => {
  it.each(EMBEDDING_LOSSES)("puts words of one topic together with %s", (loss) => {
    for (const threads of backend === "native" ? [1, 3] : [1]) {
      const vectors = train(backend, 2000, { loss, threads, epochs: 4 });
      const { ids } = nearestNeighbours(vectors, WORDS, WORDS, 4, { threads, backend });
      const ofSameTopic = ids.filter((id, i) => id % TOPICS === WORDS[i >> 2] % TOPICS);
      expect(ofSameTopic.length / ids.length).toBeGreaterThan(0.85);
    }
  });

  it.each(EMBEDDING_LOSSES)("repeats for a seed with %s", (loss) => {
    const vectors = train(backend, 30, { loss });
    expect(train(backend, 30, { loss })).toEqual(vectors);
    expect(train(backend, 30, { loss, seed: 2 })).not.toEqual(vectors);
  });

  it.each(EMBEDDING_LOSSES)("skips reserved, uncounted and stray ids with %s", (loss) => {
    const blocks = [
      Uint32Array.of(3, 0, 4, 1, 5, 99, 2 ** 32 - 1, 6, 2, 2, 3, 2),
      new Uint32Array(0),
      Uint32Array.of(4, 6),
    ];
    const shares: number[] = [];
    const vectors = trainEmbeddings(
      blocks,
      Float64Array.of(9, 9, 9, 2, 2, 0, 2),
      { ...OPTIONS, loss },
      backend,
      (share) => shares.push(share),
    );
    const isZero = (id: number): boolean => rowOf(vectors, id).every((value) => value === 0);
    expect([0, 1, 2, 3, 4, 5, 6].filter(isZero)).toEqual([0, 1, 2, 5]);
    expect(shares).toEqual([12 / 14, 12 / 14, 1]);
  });

  it("takes word2vec's step, worked by hand", () => {
    // Word 3 is at (1, 0) and word 4 at (0, 1). One node tells them apart: 0 for word 3, and 1 for word 4.
    const initial = Float32Array.of(0, 0, 0, 0, 0, 0, 1, 0, 0, 1);
    const setup = {
      initial,
      keepRates: Float32Array.of(0, 0, 1, 1, 1),
      commonWords: new Uint32Array(0),
      dim: 2,
      window: 1,
      threads: 1,
    };
    const paths = { offsets: Uint32Array.of(0, 0, 0, 0, 1, 2), steps: Uint32Array.of(0, 1) };
    const trainer = embeddingKernels(backend).hierarchicalSoftmaxTrainer(setup, paths);
    trainer.train(Uint32Array.of(3, 4, 2), 1, 1, 1);
    trainer.copyVectors(initial);
    // Predicting 3 moves the node by -0.5 (0, 1). Predicting 4 then moves word 3 by 0.5 times the node.
    expect([...initial.subarray(6)]).toEqual([1, -0.25, 0, 1]);
  });
});

describeSimdLevels("agreement with the reference", () => {
  const cases = EMBEDDING_LOSSES.flatMap((loss) => [3, 50, 100, 250].map((dim) => ({ loss, dim })));
  it.each(cases)("$loss in $dim dimensions", (options) => {
    const sentences = options.loss === "ranking" ? 30 : 600;
    const [native, reference] = (["native", "reference"] as const).map(
      (backend) => train(backend, sentences, { ...options, sample: 0.01 }).data,
    );
    expect(Math.max(...native.map((value, i) => Math.abs(value - reference[i])))).toBeLessThan(1e-3);
  });
});

it.each([
  { dim: 0 },
  { dim: 4097 },
  { window: 65 },
  { epochs: 1.5 },
  { threads: 0 },
  { loss: "glove" },
  { sample: -1 },
  { learningRate: Number.NaN },
])("refuses %o", (options) => {
  expect(() => train("native", 1, options as never)).toThrow(`for ${Object.keys(options)[0]}`);
});

it("refuses a corpus of one word", () => {
  expect(() => trainEmbeddings([], Float64Array.of(0, 0, 0, 5), OPTIONS, "native")).toThrow("too small");
});

it("checks what it is handed natively", () => {
  const kernels = embeddingKernels("native");
  const setup = {
    initial: new Float32Array(8),
    keepRates: new Float32Array(4).fill(1),
    commonWords: Uint32Array.of(4),
    dim: 2,
    window: 1,
    threads: 1,
  };
  const aliases = new Uint32Array(8);
  const trainer = kernels.negativeSamplingTrainer(setup, aliases, 1);
  const faults = [
    () => kernels.negativeSamplingTrainer({ ...setup, dim: 3 }, aliases, 1),
    () => kernels.negativeSamplingTrainer(setup, aliases.with(1, 4), 1),
    () =>
      kernels.negativeSamplingTrainer({ ...setup, threads: 2 }, aliases, 1).train(Uint32Array.of(3), 1, 1, 1),
    () =>
      kernels.hierarchicalSoftmaxTrainer(setup, {
        offsets: Uint32Array.of(0, 0, 0, 0, 1),
        steps: Uint32Array.of(8),
      }),
    () =>
      kernels.hierarchicalSoftmaxTrainer(setup, {
        offsets: Uint32Array.of(0, 9, 0, 0, 1),
        steps: Uint32Array.of(0),
      }),
    () =>
      kernels.rankingTrainer(setup, aliases, { weights: new Float32Array(1), units: new Float32Array(200) }),
    () => trainer.copyVectors(new Float32Array(7)),
  ];
  for (const fault of faults) expect(fault).toThrow(expect.objectContaining({ code: "USAGE" }));
  trainer.close();
  expect(() => trainer.copyVectors(setup.initial)).toThrow("closed");
});
