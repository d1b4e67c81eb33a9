import type { Language } from "../../text/language.js";
import type { WordUses } from "./word-uses.js";

export type IsListed = (word: string) => boolean;

const LEAST_USES = 5;
const LONGEST = 4;
/** A word with a greater share of general text is an everyday one, such as "help" or "out". */
const EVERYDAY_SHARE = 2e-4;
const LEAST_OVERUSE = 5;
/** A word is not worth cutting to save fewer letters than this. */
const LEAST_CUT = 3;
const LETTERS = /^\p{Ll}+$/u;

/** Ids and measurements are not words to explain, nor is a compound of ordinary words. */
export function isUnknown(word: string, isListed: IsListed): boolean {
  if (word.length < 2 || /\d/.test(word) || isListed(word)) return false;
  const parts = word.replace(/'s?$/, "").split(/[ /-]/);
  return !parts.every((part) => (part.length > 1 || word.includes("-")) && isListed(part));
}

/**
 * The frequent forms that look like shorthand, though a word list may hold them: those of one or two letters,
 * those with no vowel, and the starts of longer words of the same corpus. In a large corpus most short words start
 * another, so a form must also be much commoner here than in general text.
 */
export function findShortForms(
  uses: WordUses,
  isListed: IsListed,
  generalShare: (word: string) => number,
  { vowels, halfVowels, inflections }: Language,
): Set<string> {
  const endings = new Set(
    inflections.flatMap((first) => ["", ...inflections].map((second) => first + second)),
  );
  const hasVowel = (word: string): boolean =>
    [...vowels, ...halfVowels].some((vowel) => word.includes(vowel));
  const starts = new Set([...uses.byWord.keys()].flatMap((word) => startsOf(word, isListed, endings)));
  const found = new Set<string>();
  for (const [word, { count }] of uses.byWord) {
    if (count < LEAST_USES || word.length > LONGEST || !LETTERS.test(word)) continue;
    const share = generalShare(word);
    if (share > EVERYDAY_SHARE || count < LEAST_OVERUSE * share * uses.size) continue;
    if (word.length <= 2 || !hasVowel(word) || starts.has(word)) found.add(word);
  }
  return found;
}

/** "temp" for "temperature", but not "leak" for "leaking" or "air" for "airflow". */
function startsOf(word: string, isListed: IsListed, endings: ReadonlySet<string>): string[] {
  if (!LETTERS.test(word) || !isListed(word)) return [];
  return [LONGEST - 1, LONGEST].flatMap((length) => {
    const rest = word.slice(length);
    const ending = rest[0] === word[length - 1] ? rest.slice(1) : rest;
    const isBuilt = endings.has(ending) || isListed(rest);
    return rest.length >= LEAST_CUT && !isBuilt ? [word.slice(0, length)] : [];
  });
}
