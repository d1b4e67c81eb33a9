const INITIAL_SLOTS = 16;

/** A copy of `array` with twice the room. */
export function doubled<T extends Int32Array | Uint32Array | Float64Array>(array: T): T {
  const larger = new (array.constructor as new (length: number) => T)(2 * array.length);
  larger.set(array);
  return larger;
}

/** Numbers pairs of 32-bit integers from 0, in the order that they first appear. */
export class PairIndex {
  size = 0;
  firsts = new Int32Array(INITIAL_SLOTS);
  seconds = new Int32Array(INITIAL_SLOTS);
  /** Open addressing: a pair's number plus one, or 0 where free. Only the first `mask + 1` are in use. */
  private slots = new Int32Array(INITIAL_SLOTS);
  private mask = INITIAL_SLOTS - 1;

  /** The pair's number, which is the former `size` if it is new. */
  intern(first: number, second: number): number {
    const slot = this.slotOf(first, second);
    if (this.slots[slot] !== 0) return this.slots[slot] - 1;
    this.firsts[this.size] = first;
    this.seconds[this.size] = second;
    this.slots[slot] = ++this.size;
    if (2 * this.size > this.mask) this.resize(2 * (this.mask + 1));
    return this.size - 1;
  }

  /** The pair's number, or -1. */
  find(first: number, second: number): number {
    return this.slots[this.slotOf(first, second)] - 1;
  }

  /** Forgets the pairs in constant time, and keeps the memory. */
  clear(): void {
    this.size = 0;
    this.resize(INITIAL_SLOTS);
  }

  private slotOf(first: number, second: number): number {
    const mixed = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b);
    for (let slot = (mixed ^ (mixed >>> 15)) & this.mask; ; slot = (slot + 1) & this.mask) {
      const id = this.slots[slot] - 1;
      if (id < 0 || (this.firsts[id] === first && this.seconds[id] === second)) return slot;
    }
  }

  private resize(slots: number): void {
    if (slots > this.slots.length) {
      this.slots = new Int32Array(slots);
      this.firsts = doubled(this.firsts);
      this.seconds = doubled(this.seconds);
    }
    this.slots.fill(0, 0, slots);
    this.mask = slots - 1;
    for (let id = 0; id < this.size; id++)
      this.slots[this.slotOf(this.firsts[id], this.seconds[id])] = id + 1;
  }
}
