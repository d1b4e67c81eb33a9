import { Listing } from "../../model/facts.js";
import { fold } from "../../text/alphabet.js";
import type { Language } from "../../text/language.js";
import { MAX_WORD_LENGTH } from "../../text/token.js";

export type WordList = Map<string, Listing>;

/** Folds a list's words. Lists name every letter, but only the language's one-letter words count. */
export function toWordList(words: Iterable<string>, language: Language): WordList {
  const list: WordList = new Map([...language.letterWords].map((letter) => [letter, Listing.Word]));
  for (const word of words) {
    const key = fold(word);
    if (key.length < 2 || key.length > MAX_WORD_LENGTH || /\s/.test(key)) continue;
    list.set(key, Math.max(list.get(key) ?? Listing.None, key === word ? Listing.Word : Listing.Name));
  }
  return list;
}
