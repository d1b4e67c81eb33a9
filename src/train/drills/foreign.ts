import type { Entries } from "../../model/lexicon.js";
import type { Random } from "../../random.js";
import type { Language } from "../../text/language.js";
import { isWordLike, LetterCase } from "../../text/token.js";
import { tokenize } from "../../text/tokenizer.js";
import { isTarget, usualArc } from "../draft.js";
import type { Labelled } from "../labels.js";
import { type Forms, isSayable } from "./forms.js";
import { inCase } from "./line.js";

/** A noisy line of this many words, under this share of them known, is in another language. */
const FOREIGN = { words: 4, known: 0.45 };
/** Each also gives this many short sentences, of up to so many of its words. */
const SCRAPS = { count: 3, words: 7 };

export function isForeign(text: string, entries: Entries): boolean {
  const words = tokenize(text).filter((token) => isWordLike(token) && /\p{L}/u.test(token.key));
  const known = words.filter(({ key }) => {
    const entry = entries.get(key);
    return entry && (isTarget(entry) || usualArc(entry));
  });
  return words.length >= FOREIGN.words && known.length < FOREIGN.known * words.length;
}

/** Where a foreign line has shorthand that no language could say aloud, and that its writer took from ours. */
function borrowedIn(text: string, entries: Entries, language: Language): number[] {
  const isBorrowed = (key: string): boolean => {
    const entry = entries.get(key);
    return Boolean(entry && usualArc(entry)) && key.length > 2 && !isSayable(key, language);
  };
  return tokenize(text).flatMap(({ key, start }) => (isBorrowed(key) ? [start] : []));
}

/** A foreign line, and scraps of it in which one word looks like our shorthand, as short words of any language do. */
export function foreignDrills(
  line: string,
  entries: Entries,
  forms: Forms,
  language: Language,
  random: Random,
): Labelled[] {
  const words = line.split(" ").filter((word) => /^\p{L}+$/u.test(word));
  const scraps = Array.from({ length: SCRAPS.count }, () => {
    const first = random.below(words.length - FOREIGN.words);
    const scrap = words.slice(first, first + FOREIGN.words + random.below(SCRAPS.words - FOREIGN.words));
    if (scrap.length < FOREIGN.words || !isForeign(scrap.join(" "), entries)) return [];
    scrap.splice(random.below(scrap.length), 0, forms.impostors.plain.draw(random) ?? "");
    return [inCase(scrap.join(" "), random.below(2) ? LetterCase.Title : LetterCase.Lower)];
  });
  return [line, ...scraps.flat()].map((text) => ({
    text,
    labels: [],
    doubted: borrowedIn(text, entries, language),
  }));
}
