import { LonghandError } from "../errors.js";

export const MAX_DIM = 4096;
/** Words times dimensions: 8 GiB of floats. */
export const MAX_VALUES = 2 ** 31;

/** One row of `dim` values for each word id. */
export interface Vectors {
  dim: number;
  data: Float32Array;
}

export function rowOf({ dim, data }: Vectors, id: number): Float32Array {
  return data.subarray(id * dim, (id + 1) * dim);
}

export function dot(
  a: Float32Array,
  aStart: number,
  b: Float32Array,
  bStart: number,
  length: number,
): number {
  let sum = 0;
  for (let i = 0; i < length; i++) sum += a[aStart + i] * b[bStart + i];
  return sum;
}

/** target += scale x source, over `length` values. */
export function addScaled(
  target: Float32Array,
  targetStart: number,
  scale: number,
  source: Float32Array,
  sourceStart: number,
  length: number,
): void {
  for (let i = 0; i < length; i++) target[targetStart + i] += scale * source[sourceStart + i];
}

/** 1 / the length of a row, or 0 for a row of zeros. */
export function inverseNorm({ dim, data }: Vectors, id: number): number {
  const squares = dot(data, id * dim, data, id * dim, dim);
  return squares > 0 ? 1 / Math.sqrt(squares) : 0;
}

export function allocateVectors(rows: number, dim: number): Vectors {
  if (rows * dim > MAX_VALUES) {
    throw new LonghandError(
      "LIMIT",
      `${rows} vectors of ${dim} dimensions are past the limit of ${MAX_VALUES} values`,
    );
  }
  return { dim, data: new Float32Array(rows * dim) };
}

/** Whether a file's name asks for word2vec's binary format. */
export function namesBinary(path: string): boolean {
  return /\.bin(\.gz)?$/i.test(path);
}
