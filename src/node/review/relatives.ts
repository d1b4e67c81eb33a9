import { ENGLISH } from "../../text/language.js";
import { addTo } from "../../train/adapt/domain-text.js";
import type { WordUses } from "./word-uses.js";

/** A row whose answer probably follows from another's. */
export interface Relative {
  row: number;
  /** What to add to the other's answer: "" for "lh" after "l/h", "s" for "cyls" after "cyl". */
  suffix?: string;
  /** The words that may come after the other's answer, if that is a phrase: "side" for "lhs". */
  nextWords: string[];
}

const MOST_NEXT_WORDS = 3;
const LONGEST_INITIALS = 3;

/** For each word, the others with the same letters, or with one more at the end. */
export function findRelatives(words: readonly string[], uses: WordUses): Relative[][] {
  const letters = words.map((word) => word.replace(/[/.'-]/g, ""));
  const rowsByLetters = new Map<string, number[]>();
  for (const [row, each] of letters.entries()) addTo(rowsByLetters, each, row);

  const relatives: Relative[][] = words.map(() => []);
  for (const [row, own] of letters.entries()) {
    for (const twin of rowsByLetters.get(own) ?? []) {
      if (twin !== row) relatives[twin].push({ row, suffix: "", nextWords: [] });
    }
    const stems = rowsByLetters.get(own.slice(0, -1)) ?? [];
    const last = own.slice(-1);
    const suffix = ENGLISH.inflections.includes(last) ? last : undefined;
    const stemWords = own.length <= LONGEST_INITIALS + 1 ? stems.map((stem) => words[stem]) : [];
    const nextWords = commonestFollowers(stemWords, last, uses);
    if (suffix === undefined && nextWords.length === 0) continue;
    for (const stem of stems) relatives[stem].push({ row, suffix, nextWords });
  }
  return relatives;
}

function commonestFollowers(words: readonly string[], initial: string, uses: WordUses): string[] {
  const counts = new Map<string, number>();
  for (const word of words) {
    for (const [next, count] of uses.byWord.get(word)?.followers ?? []) {
      if (next.startsWith(initial) && next !== initial) counts.set(next, (counts.get(next) ?? 0) + count);
    }
  }
  return [...counts]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_NEXT_WORDS)
    .map(([next]) => next);
}
