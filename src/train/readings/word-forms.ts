import type { Language } from "../../text/language.js";

export const SHORTEST_STEM = 3;
/** After a prefix, a shorter word is chance: "re-pl", "de-pt". */
const SHORTEST_ROOT = 4;

export function isPlainWord(key: string): boolean {
  return /^[\p{L}\p{M}']+$/u.test(key);
}

export function hasDigit(key: string): boolean {
  return /\p{N}/u.test(key);
}

/** Whether the form is the word without its apostrophes or accents. */
export function lacksMarks(form: string, word: string): boolean {
  return form !== word && word.normalize("NFD").replace(/['\p{M}]/gu, "") === form;
}

export function consonantsOf(word: string, { vowels }: Language): string {
  return [...word].filter((letter) => !vowels.includes(letter)).join("");
}

/** The pieces of slashed or dotted shorthand. An ampersand is a piece: "r&r" has three. */
export function piecesOf(key: string): string[] {
  return key.match(/[^/.&]+|&/g) ?? [];
}

/** Every stem that the word could be an inflection of. Most are not words. */
export function stemsOf(word: string, { inflections, vowels }: Language): string[] {
  const stems: string[] = [];
  for (const ending of inflections) {
    if (!word.endsWith(ending) || word.length - ending.length < SHORTEST_STEM) continue;
    const stem = word.slice(0, -ending.length);
    stems.push(stem);
    if (!vowels.includes(ending[0])) continue;
    if (stem.at(-1) === stem.at(-2)) stems.push(stem.slice(0, -1));
    for (const vowel of vowels) stems.push(stem + vowel);
  }
  return stems;
}

/** What is left of the word behind each meaning-bearing prefix that it could have. */
export function rootsOf(word: string, { prefixes }: Language): string[] {
  return prefixes
    .filter((prefix) => word.startsWith(prefix) && word.length - prefix.length >= SHORTEST_ROOT)
    .map((prefix) => word.slice(prefix.length).replace(/^-/, ""));
}

/** How unlike the listed words a spelling is: its mean cost per letter, in nats, by their letter trigrams. */
export function strangenessAmong(words: Iterable<string>): (word: string) => number {
  const counts = new Map<string, number>();
  const countOf = (gram: string): number => counts.get(gram) ?? 0;
  const trigramsOf = (word: string): string[] =>
    Array.from({ length: word.length + 1 }, (_, at) => `  ${word} `.slice(at, at + 3));
  for (const word of words) {
    for (const trigram of trigramsOf(word)) {
      for (const gram of [trigram, trigram.slice(0, 2)]) counts.set(gram, countOf(gram) + 1);
    }
  }
  const cost = (trigram: string): number =>
    -Math.log((countOf(trigram) + 0.1) / (countOf(trigram.slice(0, 2)) + 10));
  return (word) => trigramsOf(word).reduce((sum, trigram) => sum + cost(trigram), 0) / (word.length + 1);
}
