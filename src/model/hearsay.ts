import { hashWord } from "./hash-word.js";

/** A search gives up after this many slots, and so does the packing of a word. */
export const HEARSAY_PROBES = 32;
const SLOTS_PER_WORD = 1.25;

/** A word's Frequency and Named facts. */
export type Heard = readonly [frequency: number, named: number];

/** The high half of a word's slot. It is never 0, which marks an empty one. */
const markOf = (hash: number): number => hash >>> 16 || 1;

export function packHearsay(words: ReadonlyMap<string, Heard>): Uint32Array {
  const slots = new Uint32Array(Math.ceil(words.size * SLOTS_PER_WORD));
  for (const [word, [frequency, named]] of words) {
    const hash = hashWord(word);
    let probe = 0;
    while (probe < HEARSAY_PROBES && slots[(hash + probe) % slots.length] !== 0) probe++;
    if (probe < HEARSAY_PROBES)
      slots[(hash + probe) % slots.length] = (markOf(hash) << 16) | (frequency << 8) | named;
  }
  return slots;
}

/**
 * What lists of names and of frequencies say of the words that the lexicon lacks. Only a hash of each is stored, so
 * about one unheard-of word in 5,000 is taken for another.
 */
export class Hearsay {
  constructor(readonly slots: Uint32Array) {}

  of(word: string): Heard {
    const hash = hashWord(word);
    for (let probe = 0; probe < Math.min(HEARSAY_PROBES, this.slots.length); probe++) {
      const slot = this.slots[(hash + probe) % this.slots.length];
      if (slot === 0 || slot >>> 16 === markOf(hash)) return [(slot >> 8) & 0xff, slot & 0xff];
    }
    return [0, 0];
  }
}
