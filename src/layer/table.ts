import { NEVER, toNats } from "../model/cost.js";
import { EDIT_KINDS, type EditKind } from "../model/edit-kind.js";
import { Lexicon } from "../model/lexicon.js";
import { Unpacker } from "../model/packed.js";
import type { Sense } from "../model/sense.js";

/*
 * A layer holds what a normalizer is told at load: forms with their readings, a vocabulary, and a trade's phrasing.
 * It is built for one model by `packLayer`, and never stored. Its entries are forms, readings, words and endings.
 */

/** The numbers of one entry. */
export enum EntryField {
  /** EntryFlag bits. */
  Flags,
  /** Its id in the model. */
  Id,
  /** The entries of its first and last words, in lower case. */
  First,
  Last,
  /** The entry of its last letters, or NO_ENTRY. */
  Ending,
  /** Its senses and its pairs run up to the next entry's first. */
  FirstSense,
  FirstPair,
  /** The cost of being followed by a word, and by an ending, that the phrasing does not pair with it. */
  Backoff,
  EndingBackoff,
  /** For a form, its cost in ordinary text. For a word that typos are mended to, its cost in the layer's. */
  Rarity,
  /** ln(its rate in terse notes / its rate in ordinary text). */
  Terseness,
  /** Where its cost under each topic starts. The first row is all zeros. */
  Topics,
}
export const ENTRY_FIELDS = 12;
export const NO_ENTRY = 0;

export enum EntryFlag {
  /** It is right as it stands. */
  Right = 1,
  /** It is the user's own, and not a pack's, so it holds in any kind of text. */
  Own = 2,
  /** A longer form starts with it. */
  Opens = 4,
}

/** The numbers of one reading of a form. */
export enum SenseField {
  /** The reading's entry, which is the form's own if it may stay. */
  Entry,
  /** -ln(share). */
  Cost,
  /** An index into EDIT_KINDS. */
  Kind,
}
export const SENSE_FIELDS = 3;

export enum LayerValue {
  /** How many topics the phrasing has. Only a pack has any. */
  Topics,
  /** ln(the number of words in the pack's phrasing). */
  Words,
}
export const LAYER_VALUES = 2;
export const MAX_TOPICS = 32;
export const MAX_SENSES = 64;

/** In a form, this stands for a number that is written against it: "<num>wks". */
export const NUMBER_MARK = "<num>";
/** An ending's entry is this and a word's last letters. No token holds a space. */
export const ENDING_MARK = " ";
export const ENDING_LETTERS = 2;
/** A shorter word has no ending, and nor has a class's key. */
export const SHORTEST_INFLECTED = 5;

export function endingOf(word: string): string | undefined {
  const isInflected = word.length >= SHORTEST_INFLECTED && word[0] !== "<";
  return isInflected ? ENDING_MARK + word.slice(-ENDING_LETTERS) : undefined;
}

export class LayerTable {
  readonly values: Int32Array;
  /** Spells and finds the entries. */
  readonly texts: Lexicon;
  private readonly entries: Int32Array;
  private readonly senses: Int32Array;
  /** The second entry of each pair, rising within each first, and the pair's cost. */
  private readonly followers: Int32Array;
  private readonly pairCosts: Int32Array;
  private readonly topicCosts: Int32Array;
  /** The words that typos are mended to, and the channel to search them by. Empty if there are none. */
  readonly trie: Uint8Array;
  readonly channel: Uint8Array;

  constructor(bytes: Uint8Array) {
    const arrays = new Unpacker(bytes, "layer");
    this.values = arrays.next(Int32Array);
    this.texts = new Lexicon(arrays.next(Uint8Array), { scan: false });
    this.entries = arrays.next(Int32Array);
    this.senses = arrays.next(Int32Array);
    this.followers = arrays.next(Int32Array);
    this.pairCosts = arrays.next(Int32Array);
    this.topicCosts = arrays.next(Int32Array);
    this.trie = arrays.next(Uint8Array);
    this.channel = arrays.next(Uint8Array);
  }

  get isPack(): boolean {
    return this.values[LayerValue.Topics] > 0;
  }

  field(entry: number, field: EntryField): number {
    return this.entries[entry * ENTRY_FIELDS + field];
  }

  has(entry: number, flag: EntryFlag): boolean {
    return (this.field(entry, EntryField.Flags) & flag) !== 0;
  }

  isForm(entry: number): boolean {
    return this.field(entry, EntryField.FirstSense) < this.field(entry + 1, EntryField.FirstSense);
  }

  /** Whether a word in lower case is right as it stands. */
  isRight(word: string): boolean {
    return this.has(this.texts.find(word), EntryFlag.Right);
  }

  /** The readings of a form in lower case, likeliest first. Anything else has none. */
  sensesOf(form: string): (Sense & { kind: EditKind })[] {
    const entry = this.texts.find(form);
    const first = this.field(entry, EntryField.FirstSense);
    return Array.from({ length: this.field(entry + 1, EntryField.FirstSense) - first }, (_, at) => ({
      text: this.texts.word(this.sense(first + at, SenseField.Entry)),
      share: Math.exp(-toNats(this.sense(first + at, SenseField.Cost))),
      kind: EDIT_KINDS[this.sense(first + at, SenseField.Kind)],
    }));
  }

  sense(index: number, field: SenseField): number {
    return this.senses[index * SENSE_FIELDS + field];
  }

  topicCost(entry: number, topic: number): number {
    return this.topicCosts[this.field(entry, EntryField.Topics) + topic];
  }

  /** -ln(how much likelier than by chance the phrasing itself makes `second` after `first`), or NEVER. */
  pairCost(first: number, second: number): number {
    let low = this.field(first, EntryField.FirstPair);
    let high = this.field(first + 1, EntryField.FirstPair);
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.followers[middle] === second) return this.pairCosts[middle];
      if (this.followers[middle] < second) low = middle + 1;
      else high = middle;
    }
    return NEVER;
  }
}
