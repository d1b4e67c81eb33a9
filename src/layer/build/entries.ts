import { type Lexicon, packTexts } from "../../model/lexicon.js";
import { RESERVED_WORDS } from "../../model/word-ids.js";
import { fold } from "../../text/alphabet.js";
import { ENTRY_FIELDS, EntryField, type EntryFlag, endingOf, NO_ENTRY } from "../table.js";

/** A layer's entries while it is built. */
export class Entries {
  readonly texts: string[] = [];
  private readonly ids = new Map<string, number>();
  private fields = new Int32Array(1024 * ENTRY_FIELDS);

  constructor(readonly lexicon: Lexicon) {
    for (const word of RESERVED_WORDS) this.add(word);
  }

  get size(): number {
    return this.texts.length;
  }

  find(text: string): number {
    return this.ids.get(text) ?? NO_ENTRY;
  }

  /** An entry that is no word of any sentence: a form, the start of one, or an ending. */
  add(text: string): number {
    let entry = this.ids.get(text);
    if (entry !== undefined) return entry;
    entry = this.texts.push(text) - 1;
    this.ids.set(text, entry);
    if ((entry + 2) * ENTRY_FIELDS > this.fields.length) {
      const larger = new Int32Array(2 * this.fields.length);
      larger.set(this.fields);
      this.fields = larger;
    }
    return entry;
  }

  /** An entry that can stand in a sentence, with its words. */
  addReading(text: string): number {
    const entry = this.add(text);
    if (this.get(entry, EntryField.First) !== NO_ENTRY) return entry;
    const lower = fold(text);
    if (lower === text && !text.includes(" ")) {
      const ending = endingOf(text);
      this.set(entry, EntryField.Id, this.lexicon.find(text));
      this.set(entry, EntryField.First, entry);
      this.set(entry, EntryField.Last, entry);
      this.set(entry, EntryField.Ending, ending === undefined ? NO_ENTRY : this.add(ending));
    } else {
      const words = lower.split(" ").map((word) => this.addReading(word));
      this.set(entry, EntryField.First, words[0]);
      this.set(entry, EntryField.Last, words[words.length - 1]);
    }
    return entry;
  }

  get(entry: number, field: EntryField): number {
    return this.fields[entry * ENTRY_FIELDS + field];
  }

  set(entry: number, field: EntryField, value: number): void {
    this.fields[entry * ENTRY_FIELDS + field] = value;
  }

  has(entry: number, flag: EntryFlag): boolean {
    return (this.get(entry, EntryField.Flags) & flag) !== 0;
  }

  mark(entry: number, flags: number): void {
    this.fields[entry * ENTRY_FIELDS + EntryField.Flags] |= flags;
  }

  /** The texts, and the fields with a last row in which the last entry's senses and pairs end. */
  pack(): [Uint8Array, Int32Array] {
    return [packTexts(this.texts), this.fields.subarray(0, (this.size + 1) * ENTRY_FIELDS)];
  }
}
