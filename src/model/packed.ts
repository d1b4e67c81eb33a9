import { LonghandError } from "../errors.js";

/*
 * Packed arrays are used where they lie, with no parsing. Layout, little-endian: the number of arrays
 * (u32), each one's length in bytes (u32), then the arrays, each starting on a multiple of 8 bytes.
 */

interface ArrayType<T> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
}

const aligned = (offset: number): number => Math.ceil(offset / 8) * 8;

export function pack(arrays: readonly ArrayBufferView[]): Uint8Array {
  const header = Uint32Array.from([arrays.length, ...arrays.map((array) => array.byteLength)]);
  const parts = [header, ...arrays];
  const bytes = new Uint8Array(parts.reduce((size, part) => size + aligned(part.byteLength), 0));
  let offset = 0;
  for (const part of parts) {
    bytes.set(new Uint8Array(part.buffer, part.byteOffset, part.byteLength), offset);
    offset += aligned(part.byteLength);
  }
  return bytes;
}

/** Hands out the arrays of a pack in order, as views. `what` names the pack in errors. */
export class Unpacker {
  private readonly lengths: Uint32Array;
  private index = 0;
  private offset: number;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly what: string,
  ) {
    this.check(bytes.length >= 4 && bytes.byteOffset % 8 === 0);
    const [count] = new Uint32Array(bytes.buffer, bytes.byteOffset, 1);
    this.offset = aligned(4 + 4 * count);
    this.check(this.offset <= bytes.length);
    this.lengths = new Uint32Array(bytes.buffer, bytes.byteOffset + 4, count);
  }

  next<T>(type: ArrayType<T>): T {
    const length = this.lengths[this.index++];
    this.check(length % type.BYTES_PER_ELEMENT === 0 && this.offset + length <= this.bytes.length);
    const start = this.bytes.byteOffset + this.offset;
    this.offset += aligned(length);
    return new type(this.bytes.buffer as ArrayBuffer, start, length / type.BYTES_PER_ELEMENT);
  }

  /** The pack's size in bytes by its own account, for which its header is enough. */
  declaredSize(): number {
    return this.lengths.subarray(this.index).reduce((end, length) => end + aligned(length), this.offset);
  }

  /** Throws the pack's MODEL error unless `valid`. */
  check(valid: boolean): void {
    if (!valid) throw new LonghandError("MODEL", `its ${this.what} is damaged`);
  }
}
