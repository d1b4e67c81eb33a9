import type { Shelf, Shelved } from "./shelf.js";

export const CHUNK_RECORDS = 4096;

/** Records of `width` 32-bit fields, in chunks. A chunk is never empty, and lasts until the next is asked for. */
export interface Records extends Iterable<Uint32Array> {
  readonly width: number;
}

/** Records that are written once and then read in the same order, any number of times. */
export class Spool implements Records {
  size = 0;
  private readonly chunks: Shelved[] = [];
  private open = new Uint32Array();
  private filled = 0;

  constructor(
    readonly width: number,
    private readonly shelf: Shelf,
  ) {}

  /** Adds the first `width` fields. */
  push(record: Uint32Array): void {
    if (this.filled === this.open.length) {
      this.flush();
      if (this.open.length === 0) this.open = new Uint32Array(CHUNK_RECORDS * this.width);
    }
    const { open, filled, width } = this;
    for (let field = 0; field < width; field++) open[filled + field] = record[field];
    this.filled += width;
    this.size++;
  }

  pushAll(records: Uint32Array): void {
    this.flush();
    this.size += records.length / this.width;
    const step = CHUNK_RECORDS * this.width;
    for (let at = 0; at < records.length; at += step)
      this.chunks.push(this.shelf.put(records.subarray(at, at + step)));
  }

  *[Symbol.iterator](): Iterator<Uint32Array> {
    this.flush();
    const room = new Uint32Array(CHUNK_RECORDS * this.width);
    for (const chunk of this.chunks) yield this.shelf.get(chunk, room);
  }

  private flush(): void {
    if (this.filled > 0) this.chunks.push(this.shelf.put(this.open.subarray(0, this.filled)));
    this.filled = 0;
  }
}
