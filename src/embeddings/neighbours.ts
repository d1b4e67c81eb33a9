import type { BackendName } from "../backend.js";
import { invalidArgument } from "../errors.js";
import type { ReportShare } from "../progress.js";
import { embeddingKernels } from "./kernels.js";
import { dot, inverseNorm, rowOf, type Vectors } from "./vectors.js";

/** k entries for each query, best first. A short row ends in id 0 and cosine -1. */
export interface Neighbours {
  ids: Uint32Array;
  cosines: Float32Array;
}

/** Queries that a thread takes between two progress reports. */
const QUERIES_PER_THREAD: Record<BackendName, number> = { native: 8192, wasm: 32, reference: 32 };

/** The exact k nearest targets of each query by cosine. Ties go to the lower id. No word is its own neighbour. */
export function nearestNeighbours(
  vectors: Vectors,
  queries: Uint32Array,
  targets: Uint32Array,
  k: number,
  { threads, backend }: { threads: number; backend: BackendName },
  report?: ReportShare,
): Neighbours {
  for (const [name, value] of Object.entries({ k, threads })) {
    if (!Number.isInteger(value) || value < 1) throw invalidArgument(name, "a positive integer", value);
  }
  const lacksRow = (id: number): boolean => (id + 1) * vectors.dim > vectors.data.length;
  const stray = queries.find(lacksRow) ?? targets.find(lacksRow);
  if (stray !== undefined) throw invalidArgument("each id", "a word that has a vector", stray);

  const kernels = embeddingKernels(backend);
  const ascending = targets.toSorted().filter((id, i, all) => i === 0 || id !== all[i - 1]);
  const ids = new Uint32Array(queries.length * k);
  const cosines = new Float32Array(ids.length);
  const step = QUERIES_PER_THREAD[backend] * threads;
  for (let from = 0; from < queries.length; from += step) {
    const to = Math.min(from + step, queries.length);
    kernels.findNeighbours(
      { ...vectors, queries: queries.subarray(from, to), targets: ascending, k, threads },
      ids.subarray(from * k, to * k),
      cosines.subarray(from * k, to * k),
    );
    report?.(to / queries.length);
  }
  return { ids, cosines };
}

/** Scales each row to length 1, in place. Rows of zeros stay so. */
export function normalizeRows(vectors: Vectors): void {
  for (let id = 0; id < vectors.data.length / vectors.dim; id++) {
    const scale = inverseNorm(vectors, id);
    const row = rowOf(vectors, id);
    for (let i = 0; i < row.length; i++) row[i] *= scale;
  }
}

/** 0 if either row is all zeros. */
export function cosine(vectors: Vectors, a: number, b: number): number {
  const { data, dim } = vectors;
  return dot(data, a * dim, data, b * dim, dim) * inverseNorm(vectors, a) * inverseNorm(vectors, b);
}
