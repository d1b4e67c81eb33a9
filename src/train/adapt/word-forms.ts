import type { Language } from "../../text/language.js";

const SHORTEST_STEM = 3;
/** After a prefix, a shorter word is chance: "re-pl", "de-pt". */
const SHORTEST_ROOT = 4;

export function isPlainWord(key: string): boolean {
  return /^[\p{L}\p{M}']+$/u.test(key);
}

/** The pieces of slashed or dotted shorthand. An ampersand is a piece: "r&r" has three. */
export function piecesOf(key: string): string[] {
  return key.match(/[^/.&]+|&/g) ?? [];
}

/** Whether `word` is `stem` with an ending, which may double or replace the stem's last letter. */
export function isInflectionOf(word: string, stem: string, language: Language): boolean {
  return stemsOf(word, language).includes(stem);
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

/** The letters of `long` that `short` leaves out, or undefined if it is not a subsequence. */
export function omittedLetters(short: string, long: string): string | undefined {
  let matched = 0;
  let omitted = "";
  for (let at = 0; at < long.length; at++) {
    if (long[at] === short[matched]) matched++;
    else omitted += long[at];
  }
  return matched === short.length ? omitted : undefined;
}

/** The fewest insertions, deletions, substitutions and swaps, or `limit + 1` if there are more. */
export function typoCount(a: string, b: string, limit: number): number {
  if (Math.abs(a.length - b.length) > limit) return limit + 1;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  if (at === a.length || at === b.length) return Math.abs(a.length - b.length);
  if (limit === 0) return 1;
  const after = (skipA: number, skipB: number): number =>
    1 + typoCount(a.slice(at + skipA), b.slice(at + skipB), limit - 1);
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at];
  return Math.min(after(1, 1), after(1, 0), after(0, 1), swapped ? after(2, 2) : limit + 1);
}

/** One bit for each letter present. Letters may share a bit, so this only rules words out. */
export function letterMask(word: string): number {
  let mask = 0;
  for (let at = 0; at < word.length; at++) mask |= 1 << (word.charCodeAt(at) & 31);
  return mask;
}

/** For each ending, how many listed words it turns into another. High for "ment", low for "ential". */
export function countSuffixes(
  words: Iterable<string>,
  isListed: (word: string) => boolean,
): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of words) {
    for (let cut = SHORTEST_ROOT; cut < word.length; cut++) {
      if (!isListed(word.slice(0, cut))) continue;
      const suffix = word.slice(cut);
      counts.set(suffix, (counts.get(suffix) ?? 0) + 1);
    }
  }
  return counts;
}
