import { Gloss } from "../../model/facts.js";
import type { WordList } from "../corpus/word-list.js";
import type { Glossed } from "./glossary.js";

type Frequencies = ReadonlyMap<string, number>;

/** So many of a language's commonest words make up most of its text. */
const COMMONEST = 4000;
/** A word is another language's if that one uses it this many times as often. */
const LEAST_RATIO = 15;

const withoutAccents = (word: string): string => word.normalize("NFD").replace(/\p{M}/gu, "");

/**
 * Rows of a glossary for the commonest words of other languages, by which the ranker knows their lines. A word that
 * is one of ours with no accents gets none.
 */
export function glossForeignWords(
  others: readonly Frequencies[],
  own: Frequencies,
  list: WordList,
): [string, Glossed][] {
  const bare = new Set(others.length > 0 ? Array.from(list.keys(), withoutAccents) : []);
  return others
    .flatMap((shares) => [...shares].slice(0, COMMONEST))
    .filter(([word, share]) => /^\p{L}{2,}$/u.test(word) && share >= LEAST_RATIO * (own.get(word) ?? 0))
    .filter(([word]) => !list.has(word) && !bare.has(word))
    .map(([word]) => [word, { gloss: Gloss.Foreign, senses: [{ text: word, share: 1 }] }]);
}
