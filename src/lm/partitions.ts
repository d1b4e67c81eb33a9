import { host } from "../host.js";
import { SENTENCE_END, SENTENCE_START } from "../model/word-ids.js";

export const PARTITIONS = 1024;
const CHUNK_ROWS = 1024;

/**
 * Every position of a corpus as a row of `order` ids: the word, then the words before it, nearest first.
 * Rows are partitioned by the word just before. An n-gram shares that word with its suffixes and with all
 * that have its context, so each partition can be counted and smoothed alone, with no sort and no merge.
 */
export class Partitions {
  /** Each partition's full chunks: in memory, or as an offset in the spill file. */
  private readonly chunks: (Uint32Array | number)[][] = Array.from({ length: PARTITIONS }, () => []);
  private readonly chunkLength: number;
  private readonly open: Uint32Array;
  private readonly filled = new Uint32Array(PARTITIONS);
  private readonly spilled = host().openScratch();

  constructor(
    private readonly order: number,
    private memoryLeft: number,
  ) {
    this.chunkLength = CHUNK_ROWS * order;
    this.open = new Uint32Array(PARTITIONS * this.chunkLength);
  }

  add(block: Uint32Array): void {
    const { order, open, filled, chunkLength } = this;
    let sentence = 0;
    for (let position = 0; position < block.length; position++) {
      const partition = (position > sentence ? block[position - 1] : SENTENCE_START) % PARTITIONS;
      const row = partition * chunkLength + filled[partition];
      for (let back = 0; back < order; back++) {
        open[row + back] = position - back >= sentence ? block[position - back] : SENTENCE_START;
      }
      filled[partition] += order;
      if (filled[partition] === chunkLength) this.closeChunk(partition);
      if (block[position] === SENTENCE_END) sentence = position + 1;
    }
  }

  rows(partition: number): Uint32Array {
    const chunks = this.chunks[partition];
    const rows = new Uint32Array(chunks.length * this.chunkLength + this.filled[partition]);
    chunks.forEach((chunk, index) => {
      const target = rows.subarray(index * this.chunkLength, (index + 1) * this.chunkLength);
      if (typeof chunk === "number") this.spilled.read(chunk, target);
      else target.set(chunk);
    });
    rows.set(this.openChunk(partition), chunks.length * this.chunkLength);
    return rows;
  }

  /** Frees a partition that will not be read again. */
  discard(partition: number): void {
    this.chunks[partition] = [];
  }

  close(): void {
    this.spilled.close();
  }

  private openChunk(partition: number): Uint32Array {
    const start = partition * this.chunkLength;
    return this.open.subarray(start, start + this.filled[partition]);
  }

  private closeChunk(partition: number): void {
    const chunk = this.openChunk(partition);
    this.memoryLeft -= chunk.byteLength;
    this.chunks[partition].push(this.memoryLeft >= 0 ? chunk.slice() : this.spilled.append(chunk));
    this.filled[partition] = 0;
  }
}
