import type { BackendName } from "../../backend.js";
import { languageModelKernels } from "../kernels.js";
import { mergeRuns } from "./merge.js";
import { Shelf } from "./shelf.js";
import { CHUNK_RECORDS, type Records, Spool } from "./spool.js";

const RUN_RECORDS = { least: 256, most: 2 ** 25 };

export interface SorterOptions {
  memoryBytes: number;
  backend: BackendName;
  threads: number;
}

/** Does what `sortRecords` does for any number of records. What outgrows the memory goes to disk in sorted runs. */
export class Sorter {
  private buffer = new Uint32Array();
  private spare = new Uint32Array();
  private filled = 0;
  private readonly runLength: number;
  private runs: Spool[] = [];
  private shelf = new Shelf(0);

  constructor(
    private readonly width: number,
    private readonly keys: number,
    private readonly options: SorterOptions,
  ) {
    const fitting = Math.floor(options.memoryBytes / (2 * width * Uint32Array.BYTES_PER_ELEMENT));
    this.runLength = width * Math.max(RUN_RECORDS.least, Math.min(RUN_RECORDS.most, fitting));
  }

  /** Adds the first `width` fields. */
  push(record: Uint32Array): void {
    if (this.filled === this.buffer.length) this.makeRoom();
    const { buffer, filled, width } = this;
    for (let field = 0; field < width; field++) buffer[filled + field] = record[field];
    this.filled += width;
  }

  /** Ends the adding. The records can be read until the sorter is closed. */
  sorted(): Records {
    if (this.runs.length === 0) {
      const run = this.sortBuffer();
      this.dropBuffers();
      return { width: this.width, [Symbol.iterator]: () => (run.length > 0 ? [run] : []).values() };
    }
    this.writeRun();
    this.dropBuffers();
    const chunkBytes = CHUNK_RECORDS * this.width * Uint32Array.BYTES_PER_ELEMENT;
    const mostRuns = Math.max(2, Math.floor(this.options.memoryBytes / chunkBytes));
    while (this.runs.length > mostRuns) this.mergeGroups(mostRuns);
    return mergeRuns(this.runs, this.keys);
  }

  close(): void {
    this.dropBuffers();
    this.shelf.close();
  }

  private makeRoom(): void {
    if (this.buffer.length === this.runLength) {
      this.writeRun();
      return;
    }
    const wanted = Math.max(4 * this.buffer.length, RUN_RECORDS.least * this.width);
    const larger = new Uint32Array(2 * wanted > this.runLength ? this.runLength : wanted);
    larger.set(this.buffer);
    this.buffer = larger;
  }

  private sortBuffer(): Uint32Array {
    const { buffer, filled, width, keys, options } = this;
    if (this.spare.length < filled) this.spare = new Uint32Array(filled);
    const [records, spare] = [buffer.subarray(0, filled), this.spare.subarray(0, filled)];
    const kernels = languageModelKernels(options.backend);
    this.filled = 0;
    return buffer.subarray(0, kernels.sortRecords(records, spare, width, keys, options.threads));
  }

  private writeRun(): void {
    const run = new Spool(this.width, this.shelf);
    run.pushAll(this.sortBuffer());
    this.runs.push(run);
  }

  private dropBuffers(): void {
    this.buffer = this.spare = new Uint32Array();
  }

  /** Each run that is being read holds a chunk in memory, so too many are first merged into fewer. */
  private mergeGroups(size: number): void {
    const { runs, shelf } = this;
    this.runs = [];
    this.shelf = new Shelf(0);
    try {
      for (let first = 0; first < runs.length; first += size) {
        const merged = new Spool(this.width, this.shelf);
        for (const chunk of mergeRuns(runs.slice(first, first + size), this.keys)) merged.pushAll(chunk);
        this.runs.push(merged);
      }
    } finally {
      shelf.close();
    }
  }
}
