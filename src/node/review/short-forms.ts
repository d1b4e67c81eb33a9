import { ENGLISH } from "../../text/language.js";
import type { WordUses } from "./word-uses.js";

export type IsListed = (word: string) => boolean;

const LEAST_USES = 5;
const LONGEST = 4;
/** A word is not worth cutting to save fewer letters than this. */
const LEAST_CUT = 3;
const VOWEL = new RegExp(`[${ENGLISH.vowels}y]`);
const ENDINGS = new RegExp(`^(${ENGLISH.inflections.join("|")}){1,2}$`);

/** The closed classes of English, up to LONGEST letters: every text is full of them, and they are short for nothing. */
const GRAMMAR = new Set(
  `a an the this that all any both each few less many more most much no none some such
   i me my we us our you your he him his she her it its they them who whom what when how why
   am is are was were be been do does did has have had can may must will
   as at by down for from in into near of off on onto out over past per than till to up upon via with
   and but if nor or so yet also even ever here just not now once only then too very
   one two four five six nine ten`.split(/\s+/),
);

/** Ids and measurements are not words to explain, nor is a compound of ordinary words. */
export function isUnknown(word: string, isListed: IsListed): boolean {
  if (word.length < 2 || /\d/.test(word) || isListed(word)) return false;
  const parts = word.replace(/'s?$/, "").split(/[ /-]/);
  return !parts.every((part) => (part.length > 1 || word.includes("-")) && isListed(part));
}

/**
 * The frequent forms that look like shorthand, though a word list may hold them: those of one or two letters,
 * those with no vowel, and the starts of longer words of the same corpus.
 */
export function findShortForms(uses: WordUses, isListed: IsListed): Set<string> {
  const starts = new Set([...uses.byWord.keys()].flatMap((word) => startsOf(word, isListed)));
  const found = new Set<string>();
  for (const [word, { count }] of uses.byWord) {
    if (count < LEAST_USES || word.length > LONGEST || GRAMMAR.has(word) || !/^[a-z]+$/.test(word)) continue;
    if (word.length <= 2 || !VOWEL.test(word) || starts.has(word)) found.add(word);
  }
  return found;
}

/** "temp" for "temperature", but not "leak" for "leaking" or "air" for "airflow". */
function startsOf(word: string, isListed: IsListed): string[] {
  if (!/^[a-z]+$/.test(word) || !isListed(word)) return [];
  return [LONGEST - 1, LONGEST].flatMap((length) => {
    const rest = word.slice(length);
    const ending = rest[0] === word[length - 1] ? rest.slice(1) : rest;
    const isBuilt = ENDINGS.test(ending) || isListed(rest);
    return rest.length >= LEAST_CUT && !isBuilt ? [word.slice(0, length)] : [];
  });
}
