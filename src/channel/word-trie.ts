import { COST_PER_NAT } from "../model/cost.js";
import { Unpacker } from "../model/packed.js";
import { WORD_END } from "./letters.js";

/*
 * Layout: the alphabet (u16), which is WORD_END and the 30 commonest letters, then slots of two u32.
 *
 *   inner node   a bit for each child's symbol   first child << 10 | best prior below, in eighths << 1
 *   leaf         the word's id                   its prior << 1 | 1
 *   label        a rare letter                   how many more follow
 *
 * A letter's symbol is its place in the alphabet, and children lie together in that order, so a child is
 * found by counting bits. Bit 31 says that children by rare letters come next, each after its label.
 * Only WORD_END can follow a leaf, and it leads to the same leaf. Slot 0 is the root.
 */
export const RARE = 31;
/** One for each UTF-16 unit. A damaged list could go on for far longer. */
const MOST_RARE_CHILDREN = 0x10000;
export const LINK_SHIFT = 10;
export const MAX_SLOTS = 2 ** (32 - LINK_SHIFT);
export const PRIOR_STEP = COST_PER_NAT / 8;
export const MAX_PRIOR_STEPS = 511;
export const MAX_PRIOR = 4096 * COST_PER_NAT;
export const END_UNIT = WORD_END.charCodeAt(0);

export const ROOT = 0;
export const NO_NODE = -1;

function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** A packed word list. Links are checked as they are followed, so loading reads none of them. */
export class WordTrie {
  private readonly alphabet: Uint16Array;
  private readonly slots: Uint32Array;

  constructor(bytes: Uint8Array) {
    const unpacker = new Unpacker(bytes, "word list");
    this.alphabet = unpacker.next(Uint16Array);
    this.slots = unpacker.next(Uint32Array);
    unpacker.check(this.alphabet[0] === END_UNIT && this.alphabet.length <= RARE);
    unpacker.check(
      this.slots.length >= 2 && this.slots.length % 2 === 0 && this.slots.length <= 2 * MAX_SLOTS,
    );
  }

  isLeaf(node: number): boolean {
    return (this.slots[2 * node + 1] & 1) === 1;
  }

  wordId(leaf: number): number {
    return this.slots[2 * leaf];
  }

  /** A leaf's prior; for an inner node, at most the prior of any word below it. */
  bestPrior(node: number): number {
    const value = this.slots[2 * node + 1] >>> 1;
    return this.isLeaf(node) ? Math.min(value, MAX_PRIOR) : (value & MAX_PRIOR_STEPS) * PRIOR_STEP;
  }

  /** The node after `letters`, or NO_NODE. */
  follow(node: number, letters: string): number {
    let reached = node;
    for (let i = 0; i < letters.length && reached !== NO_NODE; i++) {
      reached = this.child(reached, letters.charCodeAt(i));
    }
    return reached;
  }

  /** The children by any letter but WORD_END. */
  children(node: number): number[] {
    if (this.isLeaf(node)) return [];
    const symbols = this.slots[2 * node];
    const children: number[] = [];
    const end = this.slotOf(node, RARE);
    for (let child = this.slotOf(node, 1); child < end && this.holds(child); child++) children.push(child);
    return symbols >>> RARE ? children.concat(this.rareChildren(node)) : children;
  }

  /** A letter's bit in `lettersBelow`. Rare letters share one. */
  bitOf(letter: number): number {
    const symbol = this.alphabet.indexOf(letter);
    return 1 << (symbol < 0 ? RARE : symbol);
  }

  /** For each node, the bits of all the letters that can still come after it. Children follow their parents. */
  lettersBelow(): Int32Array {
    const below = new Int32Array(this.slots.length / 2);
    for (let node = below.length - 1; node >= 0; node--) {
      if (this.isLeaf(node)) continue;
      let letters = this.slots[2 * node] >>> RARE ? -1 : this.slots[2 * node];
      const end = Math.min(this.slotOf(node, RARE), below.length);
      for (let child = this.slotOf(node, 1); child < end; child++) letters |= below[child];
      below[node] = letters;
    }
    return below;
  }

  /** The letter that leads from `node` to one of its children. */
  letterOf(node: number, child: number): number {
    if (child >= this.slotOf(node, RARE)) return this.slots[2 * (child - 1)];
    let symbols = this.slots[2 * node];
    for (let slot = this.slotOf(node, 0); slot < child; slot++) symbols &= symbols - 1;
    return this.alphabet[31 - Math.clz32(symbols & -symbols)] ?? 0;
  }

  private child(node: number, letter: number): number {
    if (this.isLeaf(node)) return letter === END_UNIT ? node : NO_NODE;
    const symbols = this.slots[2 * node];
    const symbol = this.alphabet.indexOf(letter);
    if (symbol < 0) {
      const rare = symbols >>> RARE ? this.rareChildren(node) : [];
      return rare.find((child) => this.slots[2 * (child - 1)] === letter) ?? NO_NODE;
    }
    const child = this.slotOf(node, symbol);
    return (symbols >>> symbol) & 1 && this.holds(child) ? child : NO_NODE;
  }

  private rareChildren(node: number): number[] {
    const children: number[] = [];
    for (let label = this.slotOf(node, RARE); this.holds(label + 1); label += 2) {
      children.push(label + 1);
      if (this.slots[2 * label + 1] === 0 || children.length === MOST_RARE_CHILDREN) break;
    }
    return children;
  }

  private slotOf(node: number, symbol: number): number {
    return (this.slots[2 * node + 1] >>> LINK_SHIFT) + countBits(this.slots[2 * node] & ~(-1 << symbol));
  }

  private holds(slot: number): boolean {
    return 2 * slot < this.slots.length;
  }
}
