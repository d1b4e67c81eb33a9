import type { ReviewedModel } from "./review-rows.js";
import type { WordUses } from "./word-uses.js";

/** Another row, from whose answer this row's probably follows. */
export interface Relative {
  original: string;
  /** The letter that inflects the other's answer: "" for "lh" after "l/h", "s" for "cyls" after "cyl". */
  suffix?: string;
  /** The words that may come after the other's answer, if that is a phrase: "side" for "lhs". */
  nextWords: string[];
}

const MOST_NEXT_WORDS = 3;
const LONGEST_INITIALS = 3;

/** For each word, the others with the same letters, or with one fewer at the end. */
export function findRelatives(
  words: readonly string[],
  uses: WordUses,
  { isListed, language }: ReviewedModel,
): Relative[][] {
  const lettersOf = (word: string): string => word.replace(/[/.'-]/g, "");
  const byLetters = new Map<string, string[]>();
  for (const word of words) byLetters.set(lettersOf(word), [...(byLetters.get(lettersOf(word)) ?? []), word]);

  return words.map((word) => {
    const letters = lettersOf(word);
    const twins = (byLetters.get(letters) ?? []).filter((twin) => twin !== word);
    const stems = byLetters.get(letters.slice(0, -1)) ?? [];
    const last = letters.slice(-1);
    const suffix = language.shortEndings.some(([letter]) => letter === last) ? last : undefined;
    const nextWords =
      letters.length <= LONGEST_INITIALS + 1
        ? followersOf(stems, last, uses).filter(isListed).slice(0, MOST_NEXT_WORDS)
        : [];
    return [
      ...twins.map((original) => ({ original, suffix: "", nextWords: [] })),
      ...(suffix || nextWords.length > 0 ? stems.map((original) => ({ original, suffix, nextWords })) : []),
    ];
  });
}

/** Maps "battery+s" to "batteries", for those of `words` that have such a form. The page has no word list to ask. */
export function findInflections(
  words: Iterable<string>,
  { isListed, language }: ReviewedModel,
): Record<string, string> {
  const inflections: Record<string, string> = {};
  for (const word of words) {
    if (!isListed(word)) continue;
    for (const [suffix, pattern, ending] of language.shortEndings) {
      const form = word.replace(new RegExp(pattern, "u"), ending);
      if (form !== word && isListed(form)) inflections[`${word}+${suffix}`] ??= form;
    }
  }
  return inflections;
}

/** Commonest first. */
function followersOf(words: readonly string[], initial: string, uses: WordUses): string[] {
  const counts = new Map<string, number>();
  for (const word of words) {
    for (const [next, count] of uses.byWord.get(word)?.followers ?? []) {
      if (next.startsWith(initial) && next !== initial) counts.set(next, (counts.get(next) ?? 0) + count);
    }
  }
  return [...counts].sort(([, a], [, b]) => b - a).map(([next]) => next);
}
