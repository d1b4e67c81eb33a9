import type { Language } from "./language.js";

/** How alike a noisy word and a standard one look, from 0 to 1. */
export type Similarity = (noisy: string, canonical: string) => number;

export function editDistance(a: string, b: string): number {
  const row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    let diagonal = row[0]++;
    for (let j = 0; j < b.length; j++) {
      const above = row[j + 1];
      row[j + 1] = Math.min(above + 1, row[j] + 1, diagonal + (a[i] === b[j] ? 0 : 1));
      diagonal = above;
    }
  }
  return row[b.length];
}

function longestCommonSubsequence(a: string, b: string): number {
  const row = new Array<number>(b.length + 1).fill(0);
  for (let i = 0; i < a.length; i++) {
    let diagonal = 0;
    for (let j = 0; j < b.length; j++) {
      const above = row[j + 1];
      row[j + 1] = a[i] === b[j] ? diagonal + 1 : Math.max(above, row[j]);
      diagonal = above;
    }
  }
  return row[b.length];
}

/** Whether `short` is `long` with some letters, or none, left out. */
export function isSubsequence(short: string, long: string): boolean {
  let matched = 0;
  for (let index = 0; index < long.length; index++) if (long[index] === short[matched]) matched++;
  return matched === short.length;
}

/** Cuts each run of one letter to a single letter. */
export function squeeze(word: string): string {
  return word.replace(/(.)\1+/g, "$1");
}

function spellOut(word: string, language: Language): string {
  return word.replace(/[\d&@]/g, (symbol) => language.readings[symbol]?.[0] ?? symbol);
}

/** Sridhar's measure: LCSR / (1 + edit distance between the consonant skeletons). */
export function lexicalSimilarity(language: Language): Similarity {
  const skeleton = (word: string): string =>
    [...squeeze(word)].filter((letter) => !`${language.vowels}' `.includes(letter)).join("");
  return (noisy, canonical) => {
    const spelt = spellOut(noisy, language);
    const ratio = longestCommonSubsequence(spelt, canonical) / Math.max(spelt.length, canonical.length);
    return ratio / (1 + editDistance(skeleton(spelt), skeleton(canonical)));
  };
}

export function initialsOf(phrase: string): string {
  return phrase.replace(/(\S)\S*\s*/g, "$1");
}

/** The initials that a word would stand for as an acronym: "ily2" is "ilyt". */
export function asInitials(word: string, language: Language): string {
  return word.replace(/\d/g, (digit) => language.readings[digit]?.[0][0] ?? digit);
}

/** Whether each letter starts its word of the phrase, and each digit sounds like its word. */
export function isAcronymOf(word: string, phrase: string, language: Language): boolean {
  const words = phrase.split(" ");
  const stands = (part: string, index: number): boolean =>
    part[0] === word[index] || (language.readings[word[index]]?.includes(part) ?? false);
  return words.length > 1 && words.length === word.length && words.every(stands);
}
