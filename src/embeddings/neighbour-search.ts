import { dot, inverseNorm, type Vectors } from "./vectors.js";

export interface NeighbourSearch extends Vectors {
  queries: Uint32Array;
  /** Ascending, which is what gives a tie to the lower id. */
  targets: Uint32Array;
  k: number;
  threads: number;
}

/** Writes the k nearest targets of each query, best first. A short row ends in id 0 and cosine -1. */
export function findNeighbours(search: NeighbourSearch, ids: Uint32Array, cosines: Float32Array): void {
  const { data, dim, queries, targets, k } = search;
  const inverseNorms = Float64Array.from(targets, (target) => inverseNorm(search, target));
  ids.fill(0);
  cosines.fill(Number.NEGATIVE_INFINITY);
  queries.forEach((query, row) => {
    const first = row * k;
    const scale = inverseNorm(search, query);
    for (let i = 0; i < targets.length; i++) {
      const cosine = Math.fround(
        dot(data, query * dim, data, targets[i] * dim, dim) * scale * inverseNorms[i],
      );
      let slot = first + k - 1;
      if (!(cosine > cosines[slot]) || targets[i] === query) continue;
      for (; slot > first && cosines[slot - 1] < cosine; slot--) {
        cosines[slot] = cosines[slot - 1];
        ids[slot] = ids[slot - 1];
      }
      cosines[slot] = cosine;
      ids[slot] = targets[i];
    }
  });
  cosines.set(cosines.map((cosine) => Math.max(-1, Math.min(cosine, 1))));
}
