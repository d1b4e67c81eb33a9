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
