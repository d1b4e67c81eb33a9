import { expect, it } from "vitest";
import { embeddingKernels } from "../../src/embeddings/kernels.js";
import { cosine, nearestNeighbours, normalizeRows } from "../../src/embeddings/neighbours.js";
import { Random } from "../../src/random.js";
import { describeEngines } from "./engines.js";

const ids = (...values: number[]): Uint32Array => Uint32Array.from(values);
const plane = (...values: number[]) => ({ dim: 2, data: Float32Array.from(values) });

it("works out cosines and unit rows", () => {
  const vectors = plane(0, 0, 3, 4, 8, 6);
  expect(cosine(vectors, 1, 2)).toBeCloseTo(0.96);
  expect(cosine(vectors, 0, 2)).toBe(0);
  normalizeRows(vectors);
  expect(vectors).toEqual(plane(0, 0, 0.6, 0.8, 0.8, 0.6));
});

describeEngines("nearest neighbours", (backend) => {
  const options = { threads: 2, backend };

  it.each([
    [1, 20, 5, 3],
    [7, 300, 290, 25],
    [100, 601, 70, 25],
    [301, 50, 3, 49],
  ])("equals brute force in %i dimensions", (dim, words, queryCount, k) => {
    const random = new Random(dim);
    const vectors = { dim, data: new Float32Array(words * dim).map(() => random.fraction() - 0.5) };
    const targets = new Uint32Array(words).map((_, i) => words - 1 - i);
    const queries = new Uint32Array(queryCount).map(() => random.below(words));
    const found = nearestNeighbours(vectors, queries, targets, k, options);
    queries.forEach((query, row) => {
      const others = [...targets].filter((id) => id !== query);
      const best = others.map((id) => cosine(vectors, query, id)).sort((a, b) => b - a);
      const foundIds = [...found.ids.subarray(row * k, (row + 1) * k)];
      expect(new Set([query, ...foundIds]).size).toBe(k + 1);
      const errors = foundIds.flatMap((id, rank) =>
        [cosine(vectors, query, id), found.cosines[row * k + rank]].map((value) =>
          Math.abs(value - best[rank]),
        ),
      );
      expect(Math.max(...errors)).toBeLessThan(1e-6);
    });
  });

  it("gives ties to the lower id, whatever the targets' order", () => {
    const vectors = plane(0, 0, ...Array.from({ length: 20 }, () => [1, 2]).flat());
    const found = nearestNeighbours(vectors, ids(3, 0), ids(19, 7, 7, 3, 12, 20, 5, 9, 1, 2), 4, options);
    expect(found.ids).toEqual(ids(1, 2, 5, 7, 1, 2, 3, 5));
  });

  it("tells apart cosines that are closer than a 16-bit estimate can", () => {
    const random = new Random(1);
    // So many that the native search cannot keep all the close ones waiting until the end.
    const count = 800;
    const vectors = {
      dim: 33,
      data: new Float32Array(count * 33).map((_, i) => (i % 33) + 0.1 * random.fraction()),
    };
    const words = new Uint32Array(count).map((_, i) => i);
    expect(nearestNeighbours(vectors, words, words, 3, options)).toEqual(
      nearestNeighbours(vectors, words, words, 3, { threads: 1, backend: "reference" }),
    );
  });

  // Each makes value d of a row, given a draw from -0.5 to 0.5.
  const SHAPES: Record<string, (row: number, d: number, draw: number) => number> = {
    even: (_row, _d, draw) => draw,
    "with one or two large values": (row, d, draw) => (d >> 1 === row % 7 ? draw : draw / 300),
    "whose values all round the same way": (row, d, draw) => (((row % 61) >> (d % 6)) % 2) - 0.5 + draw / 40,
    "that crowd together for a stretch": (row, d, draw) =>
      row >> 9 === 1 || row % 50 === 0 ? d + draw : draw,
    "with copies and zeros": (row, d) => Math.sin((row % 400) * (d + 1)),
  };
  const cases = Object.keys(SHAPES).flatMap((shape) => [3, 48, 101].map((dim) => ({ shape, dim })));

  it.each(backend === "native" ? cases : [])(
    "loses nothing to the screen of bytes among rows $shape, of $dim values",
    ({ shape, dim }) => {
      const random = new Random(dim);
      const targets = new Uint32Array(2001).map((_, i) => i);
      const data = new Float32Array(targets.length * dim).map((_, i) =>
        SHAPES[shape](Math.floor(i / dim), i % dim, random.fraction() - 0.5),
      );
      const queries = targets.filter((id) => id % 25 === 0);
      expect(nearestNeighbours({ dim, data }, queries, targets, 2, options)).toEqual(
        nearestNeighbours({ dim, data }, queries, targets, 2, { threads: 1, backend: "reference" }),
      );
    },
  );

  it("ignores a vector's length, however great or small", () => {
    const vectors = plane(3e38, 0, 1e-44, 1e-44, -3e38, 3e38, 1e-40, 0);
    expect(nearestNeighbours(vectors, ids(0), ids(1, 2, 3), 2, options)).toEqual({
      ids: ids(3, 1),
      cosines: Float32Array.of(1, Math.SQRT1_2),
    });
  });

  it("pads short rows", () => {
    const vectors = plane(0, 0, 1, 0, -2, 0, 0, 5);
    expect(nearestNeighbours(vectors, ids(1), ids(1, 2, 3), 3, options)).toEqual({
      ids: ids(3, 2, 0),
      cosines: Float32Array.of(0, -1, -1),
    });
    expect(nearestNeighbours(vectors, ids(1), ids(), 1, options).ids).toEqual(ids(0));
    expect(nearestNeighbours(vectors, ids(), ids(1), 1, options).ids).toEqual(ids());
  });

  it("refuses an id with no vector, and k of 0", () => {
    expect(() => nearestNeighbours(plane(1, 0), ids(0), ids(1), 1, options)).toThrow("has a vector");
    expect(() => nearestNeighbours(plane(1, 0), ids(0), ids(0), 0, options)).toThrow("for k");
  });
});

it.each([
  { queries: ids(2) },
  { targets: ids(0, 2) },
  { targets: ids(1, 0) },
  { k: 2 },
  { dim: 0 },
  { data: Float32Array.of(1, 0, Number.NaN, 1) },
  { data: [1] },
])("checks what it is handed natively: %o", (fault) => {
  const search = { ...plane(1, 0, 0, 1), queries: ids(0), targets: ids(1), k: 1, threads: 1, ...fault };
  expect(() =>
    embeddingKernels("native").findNeighbours(search as never, ids(0), Float32Array.of(0)),
  ).toThrow(expect.objectContaining({ code: "USAGE" }));
});
