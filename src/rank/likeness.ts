import { isSubsequence } from "../text/similarity.js";

/** How a form and its target are spelt, as a run of features. Shares are in percent of the form's length. */
export enum Likeness {
  Length,
  LengthGain,
  CommonPrefix,
  CommonSuffix,
  /** 1 if they differ only in apostrophes and spaces, 2 if in repeated letters too. */
  SameLetters,
  Subsequence,
}

const isLetter = (unit: string): boolean => unit !== "'" && unit !== " ";

/** Whether the two have the same letters in the same order, counting a run of one letter once if asked. */
function sameLetters(a: string, b: string, squeezed: boolean): boolean {
  const letters = (word: string): string => {
    let kept = "";
    for (const unit of word.split("")) if (isLetter(unit) && !(squeezed && kept.endsWith(unit))) kept += unit;
    return kept;
  };
  return letters(a) === letters(b);
}

/** The trees need not tell greater distances apart. */
export const MOST_EDITS = 3;

/** The edit distance, in which a swap of two neighbours is one edit, up to `most`. */
export function editsBetween(a: string, b: string, most = MOST_EDITS): number {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const longer = Math.max(a.length, b.length);
  if (same === a.length || same === b.length || most <= 1) return Math.min(most, longer - same);
  const after = (inA: number, inB: number): number =>
    1 + editsBetween(a.slice(same + inA), b.slice(same + inB), most - 1);
  const isSwap = a[same] === b[same + 1] && a[same + 1] === b[same];
  return Math.min(after(1, 1), after(1, 0), after(0, 1), isSwap ? after(2, 2) : most);
}

export function describeLikeness(source: string, target: string, features: Int16Array): void {
  const shorter = Math.min(source.length, target.length);
  let prefix = 0;
  while (prefix < shorter && source[prefix] === target[prefix]) prefix++;
  let suffix = 0;
  while (suffix < shorter && source.at(-1 - suffix) === target.at(-1 - suffix)) suffix++;

  features[Likeness.Length] = source.length;
  features[Likeness.LengthGain] = target.length - source.length;
  features[Likeness.CommonPrefix] = Math.trunc((100 * prefix) / source.length);
  features[Likeness.CommonSuffix] = Math.trunc((100 * suffix) / source.length);
  features[Likeness.SameLetters] = sameLetters(source, target, false)
    ? 1
    : sameLetters(source, target, true)
      ? 2
      : 0;
  features[Likeness.Subsequence] = Number(isSubsequence(source, target));
}
