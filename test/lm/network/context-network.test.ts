import { expect, it } from "vitest";
import type { BackendName } from "../../../src/backend.js";
import { ContextNetwork } from "../../../src/lm/network/context-network.js";
import { batchGradients } from "../../../src/lm/network/gradients.js";
import { networkKernels } from "../../../src/lm/network/kernels.js";
import { packNetwork } from "../../../src/lm/network/pack-network.js";
import { DEFAULT_SHAPE, type NetworkShape } from "../../../src/lm/network/shape.js";
import { randomWeights, type Weights } from "../../../src/lm/network/weights.js";
import { toNats } from "../../../src/model/cost.js";
import { pack, Unpacker } from "../../../src/model/packed.js";
import { Random } from "../../../src/random.js";
import { describeEngines, describeSimdLevels } from "../../embeddings/engines.js";
import { randomRows, SMALL_SHAPE } from "./fixtures.js";

const ARRAYS = 8;
const WORDS = Uint32Array.from({ length: 45 }, (_, i) => (i * 7) % 45);
const GAPS = Uint32Array.of(0, 0, 0, 1, 1, 3, 20, 21, 22, 22, 44, 45, 45, 45, 9, 2, 99, 2 ** 32 - 1);

/** Each word's row is its id. */
function randomNetwork(shape: NetworkShape, random: Random): { weights: Weights; bytes: Uint8Array } {
  const weights = randomWeights(shape, random);
  weights.table = weights.table.map(() => random.fraction() - 0.5);
  return {
    weights,
    bytes: packNetwork(
      shape,
      Uint16Array.from({ length: shape.rows }, (_, row) => row),
      weights,
    ),
  };
}

function arraysOf(bytes: Uint8Array): Uint8Array[] {
  const arrays = new Unpacker(bytes, "pack");
  return Array.from({ length: ARRAYS }, () => arrays.next(Uint8Array));
}

const liftsOf = (bytes: Uint8Array, backend: BackendName): Int32Array =>
  networkKernels(backend).networkLifts(bytes, WORDS, GAPS, WORDS);

it("stays close to the network that it was rounded from", () => {
  const random = new Random(1);
  const { weights, bytes } = randomNetwork(SMALL_SHAPE, random);
  const network = new ContextNetwork(bytes);
  const { reach } = SMALL_SHAPE;
  for (let trial = 0; trial < 50; trial++) {
    const example = randomRows(2 * reach + 1, random);
    const rival = random.below(SMALL_SHAPE.rows);
    network.read(example, reach, reach + 1);
    const lead = toNats(network.lift(example[reach]) - network.lift(rival));
    // Two examples with one context lose -ln sigmoid(lead) - ln sigmoid(-lead).
    const { loss } = batchGradients(
      SMALL_SHAPE,
      weights,
      Uint16Array.of(...example, ...example.with(reach, rival)),
    );
    expect(Math.abs(2 * Math.acosh(Math.max(1, Math.exp(loss / 2) / 2)) - Math.abs(lead))).toBeLessThan(0.05);
  }
});

it("reads nothing between `before` and `after`", () => {
  const { bytes } = randomNetwork(SMALL_SHAPE, new Random(1));
  const lifts = (words: number[], after: number): Int32Array =>
    networkKernels("reference").networkLifts(bytes, Uint32Array.from(words), Uint32Array.of(1, after), WORDS);
  expect(lifts([7, 20, 21, 8], 3)).toEqual(lifts([7, 8], 1));
  expect(lifts([7, 20, 21, 8], 2)).not.toEqual(lifts([7, 8], 1));
});

describeSimdLevels("inference", () => {
  it.each([SMALL_SHAPE, { ...DEFAULT_SHAPE, rows: 40, commonRows: 9 }])(
    "equals the reference's: %#",
    (shape) => {
      const { bytes } = randomNetwork(shape, new Random(2));
      const expected = liftsOf(bytes, "reference");
      expect(new Set(expected).size).toBeGreaterThan(200);
      expect(liftsOf(bytes, "native")).toEqual(expected);
    },
  );

  it("equals the reference's whatever the arrays hold", () => {
    const random = new Random(3);
    const { bytes } = randomNetwork(SMALL_SHAPE, random);
    const fillers = [() => 0x7f, () => 0x80, () => 0xff, () => random.below(256)];
    for (let trial = 0; trial < 100; trial++) {
      const damaged = pack(
        arraysOf(bytes).map((array, i) =>
          i > 0 && random.below(2) ? array.map(fillers[random.below(fillers.length)]) : array,
        ),
      );
      expect(liftsOf(damaged, "native")).toEqual(liftsOf(damaged, "reference"));
    }
  });
});

describeEngines("a damaged pack", (backend) => {
  const { bytes } = randomNetwork(SMALL_SHAPE, new Random(4));
  const arrays = arraysOf(bytes);
  const expectRefused = (damaged: Uint8Array): void =>
    expect(() => liftsOf(damaged, backend)).toThrow(
      expect.objectContaining({ code: "MODEL", message: "its context network is damaged" }),
    );

  it("is refused if it is cut short", () => {
    for (let length = 0; length < bytes.length; length += 61) expectRefused(bytes.slice(0, length));
    expectRefused(pack(arrays.slice(0, -1)));
  });

  it("is refused if an array has the wrong size", () => {
    // The second array, of each word's row, may have any length.
    for (const index of [...arrays.keys()].filter((i) => i !== 1)) {
      for (const change of [-4, 4]) {
        const resized = Uint8Array.from(
          { length: arrays[index].length + change },
          (_, i) => arrays[index][i],
        );
        expectRefused(pack(arrays.with(index, resized)));
      }
    }
  });

  it("is refused if a size is out of range", () => {
    const sizes = new Uint32Array(arrays[0].slice().buffer);
    for (const field of sizes.keys()) {
      for (const size of [0, 2 ** 31, 2 ** 32 - 1])
        expectRefused(pack([sizes.with(field, size), ...arrays.slice(1)]));
    }
  });
});
