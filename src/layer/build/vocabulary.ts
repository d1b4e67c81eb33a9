import { isShorthand } from "../../candidates/traits.js";
import { fold } from "../../text/alphabet.js";
import { MAX_WORD_LENGTH } from "../../text/token.js";
import { EntryField, EntryFlag } from "../table.js";
import type { Term } from "./contents.js";
import type { Entries } from "./entries.js";
import { addForm } from "./forms.js";
import type { Pairs } from "./pairs.js";

const WORD = /[\p{L}\p{M}\p{N}]+(?:['&+./-][\p{L}\p{M}\p{N}]+)*/gu;
const JOINER = /[&/-]/;
/** A phrase of up to this many words is a name, which people also run together. A longer one is a title. */
const LONGEST_NAME = 3;
/** The "r" of "toys r us" is right there, and still stands for "are" elsewhere. */
const LONGEST_PARTICLE = 2;

/** Marks the terms' words as right, with `flags`, and returns how often each word and name is used. */
export function addTerms(
  terms: readonly Term[],
  flags: number,
  entries: Entries,
  pairs: Pairs,
): Map<number, number> {
  const counts = new Map<number, number>();
  const use = (entry: number, count: number): void => {
    counts.set(entry, (counts.get(entry) ?? 0) + count);
  };
  for (const [text, count] of terms) {
    const words = (fold(text).match(WORD) ?? []).filter((word) => word.length <= MAX_WORD_LENGTH);
    let before = 0;
    for (let at = 0; at < words.length; at++) {
      const word = words[at];
      const entry = entries.addReading(word);
      if (at > 0) pairs.add(before, entry, 1);
      before = entry;
      const isParticle =
        words.length > 1 &&
        word.length <= LONGEST_PARTICLE &&
        isShorthand(entries.lexicon, entries.get(entry, EntryField.Id));
      if (isParticle) {
        const phrase = at > 0 ? `${words[at - 1]} ${word}` : `${word} ${words[1]}`;
        entries.mark(addForm(phrase, entries), EntryFlag.Right | flags);
        continue;
      }
      use(entry, count);
      if (!JOINER.test(word)) continue;
      addForm(word, entries);
      for (const part of word.split(JOINER))
        if (part.length > LONGEST_PARTICLE) use(entries.addReading(part), count);
    }
    if (words.length > 1 && words.length <= LONGEST_NAME) use(entries.addReading(words.join(" ")), count);
  }
  for (const entry of counts.keys()) entries.mark(entry, EntryFlag.Right | flags);
  return counts;
}
