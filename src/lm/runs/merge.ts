import { Cursor } from "./cursor.js";
import { MAX_COUNT } from "./sort-records.js";
import { CHUNK_RECORDS, type Records } from "./spool.js";

function precedes(a: Cursor, b: Cursor, keys: number): boolean {
  for (let key = 0; key < keys; key++) if (a.field(key) !== b.field(key)) return a.field(key) < b.field(key);
  return false;
}

/** Restores a binary heap in which the cursor at `index` may be too high. */
function sink(heap: Cursor[], index: number, keys: number): void {
  const cursor = heap[index];
  let hole = index;
  for (let child = 2 * hole + 1; child < heap.length; child = 2 * hole + 1) {
    if (child + 1 < heap.length && precedes(heap[child + 1], heap[child], keys)) child++;
    if (!precedes(heap[child], cursor, keys)) break;
    heap[hole] = heap[child];
    hole = child;
  }
  heap[hole] = cursor;
}

/** Moves records from the heap's cursors until `chunk` is full or they end, and returns the part in use. */
function fill(chunk: Uint32Array, heap: Cursor[], width: number, keys: number): Uint32Array {
  const record = new Uint32Array(width);
  let length = 0;
  while (heap.length > 0) {
    const first = heap[0];
    if (length > 0 && first.startsWith(record, keys))
      chunk[length - 1] = Math.min(MAX_COUNT, chunk[length - 1] + first.field(width - 1));
    else if (length === chunk.length) break;
    else for (let field = 0; field < width; field++) chunk[length++] = record[field] = first.field(field);
    first.next();
    if (first.isDone) {
      heap[0] = heap[heap.length - 1];
      heap.pop();
    }
    if (heap.length > 1) sink(heap, 0, keys);
  }
  return chunk.subarray(0, length);
}

/** Runs that `sortRecords` gave, as one such run. */
export function mergeRuns(runs: readonly Records[], keys: number): Records {
  const { width } = runs[0];
  return {
    width,
    *[Symbol.iterator]() {
      const heap = runs.map((run) => new Cursor(run)).filter((cursor) => !cursor.isDone);
      for (let index = (heap.length >> 1) - 1; index >= 0; index--) sink(heap, index, keys);
      const chunk = new Uint32Array(CHUNK_RECORDS * width);
      while (heap.length > 0) yield fill(chunk, heap, width, keys);
    },
  };
}
