import type { Unpacker } from "../model/packed.js";
import { ABSENT } from "./ngrams.js";

/*
 * One level of a packed model: its shape, two codebooks, and fixed-size records of a key, a cost and, except
 * in the last level, a back-off. A value is an int32, or one byte that indexes its codebook. A back-off is
 * twice its cost, plus 1 if the n-gram can change the cost of a later word.
 *
 * A unigram's slot is its word id, and its key is 1 if the model knows it. Longer n-grams are in a Robin Hood
 * hash table. (context's slot, word) maps one to one onto (home slot, tag), so a key holds only the tag and
 * the distance from home, and yet lookups are exact and the n-gram can be recovered.
 */

export const CODEBOOK_SIZE = 256;
export const MAX_TAG_BITS = 24;
export const DISTANCE_BITS = 6;
/** Spare slots at the end, so that a probe never wraps around. */
export const OVERFLOW_SLOTS = 2 ** DISTANCE_BITS;
/** A slot and a length must fit in a state. */
export const MAX_SLOTS = 2 ** 28;
/** Spare bytes at the end, so that any key can be read as 32 bits. */
export const PADDING_BYTES = 4;

/** The hash of a table with `homes` home slots. The low `contextBits` of a context go into the tag. */
export class TableHash {
  readonly tagBits: number;
  private readonly tagMask: number;
  private readonly contextMask: number;
  private readonly homesPerUnit: number;

  constructor(
    readonly homes: number,
    readonly wordBits: number,
    readonly contextBits: number,
  ) {
    this.tagBits = wordBits + contextBits;
    this.tagMask = (1 << this.tagBits) - 1;
    this.contextMask = (1 << contextBits) - 1;
    this.homesPerUnit = homes / 2 ** 24;
  }

  tag(context: number, word: number): number {
    const low = (word << this.contextBits) | (context & this.contextMask);
    return (low ^ scramble(context >> this.contextBits)) & this.tagMask;
  }

  home(context: number, tag: number): number {
    const home = (context >> this.contextBits) + this.rotation(tag);
    return home < this.homes ? home : home - this.homes;
  }

  contextOf(home: number, tag: number): number {
    const high = this.highContext(home, tag);
    return (high << this.contextBits) | ((tag ^ scramble(high)) & this.contextMask);
  }

  wordOf(home: number, tag: number): number {
    return ((tag ^ scramble(this.highContext(home, tag))) & this.tagMask) >> this.contextBits;
  }

  private highContext(home: number, tag: number): number {
    const high = home - this.rotation(tag);
    return high < 0 ? high + this.homes : high;
  }

  private rotation(tag: number): number {
    return ((Math.imul(tag, 0x85ebca6b) >>> 8) * this.homesPerUnit) | 0;
  }
}

function scramble(value: number): number {
  return Math.imul(value, 0x9e3779b1) >>> 8;
}

export class NgramTable {
  readonly slots: number;
  private readonly hash: TableHash;
  private readonly records: DataView;
  private readonly costs: Int32Array;
  private readonly backoffs: Int32Array;
  private readonly quantized: boolean;
  private readonly keyMask: number;
  private readonly costOffset: number;
  private readonly backoffOffset: number;
  private readonly stride: number;

  /** `before` is the level before, which the unigrams lack. */
  constructor(
    unpacker: Unpacker,
    before: NgramTable | undefined,
    private readonly isLast: boolean,
  ) {
    const shape = unpacker.next(Uint32Array);
    const [homes, wordBits, contextBits, keyBytes] = shape;
    this.costs = unpacker.next(Int32Array);
    this.backoffs = unpacker.next(Int32Array);
    const records = unpacker.next(Uint8Array);
    this.quantized = this.costs.length > 0;
    const valueBytes = this.quantized ? 1 : 4;
    this.slots = homes + (before ? OVERFLOW_SLOTS : 0);
    this.hash = new TableHash(homes, wordBits, contextBits);
    this.records = new DataView(records.buffer, records.byteOffset, records.length);
    this.keyMask = 2 ** Math.min(8 * keyBytes, this.hash.tagBits + DISTANCE_BITS) - 1;
    this.costOffset = keyBytes;
    this.backoffOffset = keyBytes + valueBytes;
    this.stride = this.backoffOffset + (isLast ? 0 : valueBytes);
    unpacker.check(
      shape.length === 4 &&
        this.hash.tagBits <= MAX_TAG_BITS &&
        keyBytes <= 4 &&
        this.slots <= MAX_SLOTS &&
        this.costs.length === (this.quantized ? CODEBOOK_SIZE : 0) &&
        this.backoffs.length === this.costs.length &&
        records.length === this.slots * this.stride + PADDING_BYTES &&
        (!before || (before.slots - 1) >> contextBits < homes),
    );
  }

  key(slot: number): number {
    return this.records.getInt32(slot * this.stride, true) & this.keyMask;
  }

  /** The slot of the n-gram that extends the one at slot `context` of the level before, or ABSENT. */
  find(context: number, word: number): number {
    const tag = this.hash.tag(context, word);
    const oneFurther = 1 << this.hash.tagBits;
    let slot = this.hash.home(context, tag);
    for (let wanted = oneFurther | tag; ; wanted += oneFurther, slot++) {
      const key = this.key(slot);
      if (key <= wanted) return key === wanted ? slot : ABSENT;
    }
  }

  cost(slot: number): number {
    return this.value(slot * this.stride + this.costOffset, this.costs);
  }

  backoff(slot: number): number {
    return this.value(slot * this.stride + this.backoffOffset, this.backoffs) >> 1;
  }

  isContext(slot: number): boolean {
    return !this.isLast && (this.value(slot * this.stride + this.backoffOffset, this.backoffs) & 1) === 1;
  }

  contextAt(slot: number): number {
    const key = this.key(slot);
    return this.hash.contextOf(slot + 1 - (key >> this.hash.tagBits), key & ((1 << this.hash.tagBits) - 1));
  }

  wordAt(slot: number): number {
    const key = this.key(slot);
    return this.hash.wordOf(slot + 1 - (key >> this.hash.tagBits), key & ((1 << this.hash.tagBits) - 1));
  }

  private value(offset: number, codebook: Int32Array): number {
    return this.quantized ? codebook[this.records.getUint8(offset)] : this.records.getInt32(offset, true);
  }
}
