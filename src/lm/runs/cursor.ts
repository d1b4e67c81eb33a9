import type { Records } from "./spool.js";

const bits = new Uint32Array(1);
const float = new Float32Array(bits.buffer);

/** The field that holds a number in single precision. */
export function floatBits(value: number): number {
  float[0] = value;
  return bits[0];
}

/** Stands at one record after another. */
export class Cursor {
  isDone = false;
  private chunk: Uint32Array = new Uint32Array();
  private at = 0;
  private readonly width: number;
  private readonly chunks: Iterator<Uint32Array>;

  constructor(records: Records) {
    this.width = records.width;
    this.chunks = records[Symbol.iterator]();
    this.nextChunk();
  }

  field(index: number): number {
    return this.chunk[this.at + index];
  }

  float(index: number): number {
    bits[0] = this.field(index);
    return float[0];
  }

  /** Whether there is a record, and its first `length` fields are those of `prefix`. */
  startsWith(prefix: Uint32Array, length: number): boolean {
    if (this.isDone) return false;
    for (let index = length - 1; index >= 0; index--) if (this.field(index) !== prefix[index]) return false;
    return true;
  }

  next(): void {
    this.at += this.width;
    if (this.at === this.chunk.length) this.nextChunk();
  }

  private nextChunk(): void {
    const { done, value } = this.chunks.next();
    if (done) this.isDone = true;
    else this.chunk = value;
    this.at = 0;
  }
}
