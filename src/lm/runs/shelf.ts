import { host } from "../../host.js";

/** An array on a shelf: itself, or its place in the temporary file. */
export type Shelved = Uint32Array | { position: number; length: number };

/** Keeps arrays in memory up to a budget, and in a temporary file past it. */
export class Shelf {
  private readonly scratch = host().openScratch();

  constructor(private memoryLeft: number) {}

  /** The caller may reuse `array`. */
  put(array: Uint32Array): Shelved {
    this.memoryLeft -= array.byteLength;
    return this.memoryLeft >= 0
      ? array.slice()
      : { position: this.scratch.append(array), length: array.length };
  }

  /** What is on disk is read into `room` if that is given, and else into a new array. */
  get(shelved: Shelved, room?: Uint32Array): Uint32Array {
    if (shelved instanceof Uint32Array) return shelved;
    const array = room?.subarray(0, shelved.length) ?? new Uint32Array(shelved.length);
    this.scratch.read(shelved.position, array);
    return array;
  }

  close(): void {
    this.scratch.close();
  }
}
