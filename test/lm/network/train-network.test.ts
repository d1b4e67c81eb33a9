import { describe, expect, it } from "vitest";
import { BACKENDS } from "../../../src/backend.js";
import { ContextNetwork } from "../../../src/lm/network/context-network.js";
import { Examples } from "../../../src/lm/network/examples.js";
import { type NetworkOptions, trainNetwork } from "../../../src/lm/network/train-network.js";
import { toNats } from "../../../src/model/cost.js";
import { SENTENCE_END, SENTENCE_START, UNKNOWN } from "../../../src/model/word-ids.js";
import { Random } from "../../../src/random.js";
import { SMALL_SHAPE, toBlock } from "./fixtures.js";

const [A, B, SAME, OTHER, HINT, COMMON, RARE, NAMED, ONCE] = [10, 11, 12, 13, 14, 15, 16, 17, 18];
const OPTIONS: NetworkOptions = {
  vocabularySize: 30,
  examples: 60_000,
  threads: 1,
  seed: 1,
  shape: SMALL_SHAPE,
};

const repeated = (times: number, ...sentences: number[][]): Uint32Array =>
  toBlock(Array.from({ length: times }, () => sentences).flat());

/** Each pattern has a block of its own. */
const TEXT = [
  // An exclusive or, which takes both sides and the hidden layer.
  repeated(100, [A, SAME, A], [B, SAME, B], [A, OTHER, B], [B, OTHER, A]),
  repeated(100, [HINT, COMMON], [HINT, RARE]),
  repeated(900, [COMMON]),
  repeated(100, [NAMED, UNKNOWN]),
  repeated(1, [NAMED, ONCE]),
];

describe.each([...BACKENDS.map((backend) => [backend, 1] as const), ["native", 3] as const])(
  "trained on %s, %i threads",
  (backend, threads) => {
    const shares: number[] = [];
    const network = new ContextNetwork(
      trainNetwork(TEXT, { ...OPTIONS, threads }, backend, (share) => shares.push(share)),
    );
    const lead = (words: number[], rival: number, asked = network): number => {
      asked.read(words, 1, 2);
      return toNats(asked.lift(words[1]) - asked.lift(rival));
    };

    // Threads share their weights unlocked, so one that is held up can spoil a run on so little text.
    it("picks a word from both its sides together", { retry: threads > 1 ? 4 : 0 }, () => {
      const fresh = new ContextNetwork(trainNetwork(TEXT, { ...OPTIONS, threads }, backend));
      for (const side of [A, B]) {
        expect(lead([side, SAME, side], OTHER, fresh)).toBeGreaterThan(3);
        expect(lead([side, OTHER, A + B - side], SAME, fresh)).toBeGreaterThan(3);
      }
    });

    it("gives the text's own lift, though common words are undersampled", () => {
      // Both follow the hint equally often, and one is ten times as common.
      // A thread that is held up takes a late, large step, so several threads end less near.
      expect(Math.abs(lead([HINT, RARE], COMMON) - Math.log(10))).toBeLessThan(threads > 1 ? 1.5 : 0.25);
    });

    it("predicts <unk>, and scores a word with no row as it", () => {
      expect(lead([NAMED, UNKNOWN], RARE)).toBeGreaterThan(3);
      for (const word of [ONCE, 29, 1e6]) {
        expect(network.knows(word)).toBe(false);
        expect(network.lift(word)).toBe(network.lift(UNKNOWN));
      }
      expect(network.knows(RARE)).toBe(true);
    });

    it("reports its progress", () => {
      expect(shares[0]).toBeLessThan(1);
      expect(shares.at(-1)).toBe(1);
    });
  },
);

it("learns from a word past the window", () => {
  const text = [repeated(100, [A, COMMON, COMMON, SAME], [B, COMMON, COMMON, OTHER])];
  const network = new ContextNetwork(
    trainNetwork(text, { ...OPTIONS, shape: { ...SMALL_SHAPE, commonRows: 4 } }, "native"),
  );
  const [afterA, afterB] = [A, B].map((topic) => {
    network.read([topic, COMMON, COMMON], 3, 3);
    return toNats(network.lift(SAME) - network.lift(OTHER));
  });
  expect(afterA).toBeGreaterThan(1);
  expect(afterB).toBeLessThan(-1);
});

it("gives the same bytes for a seed, and few for a small vocabulary", () => {
  const train = (seed: number): Uint8Array =>
    trainNetwork(TEXT, { ...OPTIONS, examples: 500, seed, shape: {} }, "native");
  const bytes = train(1);
  expect(Buffer.compare(bytes, train(1))).toBe(0);
  expect(Buffer.compare(bytes, train(2))).not.toBe(0);
  expect(bytes.length).toBeLessThan(200_000);
});

it("gives the rows to the commonest words", () => {
  const { rowOfWord } = new Examples([repeated(5, [4, 6, 6, 6, 3, 3, 7])], 9, 5, new Random(1));
  expect([...rowOfWord]).toEqual([0, 1, 2, 4, 0, 0, 3]);
});

it("draws evenly from all blocks, and never across a sentence's edge", () => {
  const examples = new Examples([repeated(500, [3, 4]), repeated(500, [5, 6])], 7, 7, new Random(1)).draw(
    400,
    2,
  );
  const counts = new Map<string, number>();
  for (let at = 0; at < examples.length; at += 5) {
    const key = examples.subarray(at, at + 5).join();
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const [start, end] = [SENTENCE_START, SENTENCE_END];
  const expected = [3, 5].flatMap((first) => [
    [start, start, first, first + 1, end].join(),
    [start, first, first + 1, end, end].join(),
  ]);
  expect([...counts.keys()].sort()).toEqual(expected.sort());
  expect(Math.min(...counts.values())).toBeGreaterThan(70);
});

it.each<[string, Uint32Array[], Partial<NetworkOptions>]>([
  ["DATA", [], {}],
  ["DATA", [toBlock([[], []])], {}],
  ["USAGE", TEXT, { vocabularySize: 12 }],
  ["USAGE", TEXT, { examples: 0 }],
  ["USAGE", TEXT, { shape: { hidden: 33 } }],
])("refuses what it cannot learn from with %s: %#", (code, text, change) => {
  expect(() => trainNetwork(text, { ...OPTIONS, ...change }, "reference")).toThrow(
    expect.objectContaining({ code }),
  );
});
