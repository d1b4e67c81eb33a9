import { rarityOf } from "../../candidates/reading.js";
import { LonghandError } from "../../errors.js";
import { toCost, toNats } from "../../model/cost.js";
import { KIND_INDEX, kindOf } from "../../model/edit-kind.js";
import { Fact, fromCountByte } from "../../model/facts.js";
import type { Lexicon } from "../../model/lexicon.js";
import type { Sense } from "../../model/sense.js";
import { UNKNOWN } from "../../model/word-ids.js";
import { FORM_RARITY } from "../layer.js";
import { EDGE_KEY } from "../neighbours.js";
import { EntryField, EntryFlag, MAX_SENSES, NUMBER_MARK, SENSE_FIELDS } from "../table.js";
import type { Entries } from "./entries.js";

const PLAIN = /^[a-z']+$/;
/** Wherever the tokenizer might cut a form. */
const PIECE = /[\p{L}\p{M}\p{N}]+|\S/gu;
/** The cost in ordinary text of a form that the model never saw, and of one such as "<num>h". In nats. */
const UNSEEN_RARITY = 17;
const NUMBERED_RARITY = 12;
/** No one form speaks more for a note. In nats. */
const TERSEST_FORM = 3.5;

/** Adds a form, and marks each start of it so that it is found across tokens. */
export function addForm(form: string, entries: Entries): number {
  if (!PLAIN.test(form) && !form.includes(NUMBER_MARK)) {
    for (const { 0: piece, index } of form.matchAll(PIECE))
      if (index + piece.length < form.length)
        entries.mark(entries.add(form.slice(0, index + piece.length)), EntryFlag.Opens);
  }
  return entries.add(form);
}

/** The forms of a layer and their readings. */
export class Forms {
  private readonly senses = new Map<number, number[]>();

  constructor(private readonly entries: Entries) {}

  has(entry: number): boolean {
    return this.senses.has(entry);
  }

  /** Returns the form's entry. Its readings are stored likeliest first. */
  add(form: string, senses: readonly Sense[]): number {
    const { entries } = this;
    if (senses.length > MAX_SENSES)
      throw new LonghandError("LIMIT", `"${form.slice(0, 60)}" has more than ${MAX_SENSES} readings`);
    const entry = addForm(form, entries);
    const numbers: number[] = [];
    for (const { text, share } of senses.length > 1 ? senses.toSorted((a, b) => b.share - a.share) : senses) {
      const isWordForWord = !text.includes(" ") && !form.includes(" ");
      const kind = isWordForWord ? KIND_INDEX.spelling : KIND_INDEX[kindOf(form, text)];
      numbers.push(text === form ? entry : entries.addReading(text), toCost(-Math.log(share)), kind);
    }
    this.senses.set(entry, numbers);
    return entry;
  }

  /** Sets a pack's form's cost in ordinary text, and how much it speaks for a note. */
  describe(entry: number, senses: readonly Sense[]): void {
    const { entries } = this;
    const form = entries.texts[entry];
    const id = entries.lexicon.find(form);
    const unseen = form.includes(NUMBER_MARK) ? NUMBERED_RARITY : UNSEEN_RARITY;
    const rarity = id === UNKNOWN ? unseen : toNats(rarityOf(entries.lexicon, id));
    const kept = senses.find(({ text }) => text === form)?.share ?? 0;
    const excess = Math.min(rarity, writtenRarity(entries.lexicon, id)) - toNats(FORM_RARITY);
    entries.set(entry, EntryField.Rarity, toCost(rarity));
    const odds = Math.log((1 - kept) * Math.exp(excess) + kept);
    entries.set(entry, EntryField.Terseness, toCost(Math.max(0, Math.min(TERSEST_FORM, odds))));
  }

  /** Sets each entry's FirstSense, and returns the senses' numbers. */
  pack(): Int32Array {
    const all: number[] = [];
    for (let entry = 0; entry <= this.entries.size; entry++) {
      this.entries.set(entry, EntryField.FirstSense, all.length / SENSE_FIELDS);
      for (const number of this.senses.get(entry) ?? []) all.push(number);
    }
    return Int32Array.from(all);
  }
}

/** -ln(how often a word is written, whatever it means). A lexicon's rarity counts only where it is meant. */
function writtenRarity(lexicon: Lexicon, id: number): number {
  if (id === UNKNOWN) return Infinity;
  const stop = lexicon.find(EDGE_KEY);
  const countOf = (word: number): number => fromCountByte(lexicon.fact(word, Fact.Count)) + 1;
  return toNats(rarityOf(lexicon, stop)) + Math.log(countOf(stop) / countOf(id));
}
