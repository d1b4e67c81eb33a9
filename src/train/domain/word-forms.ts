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
