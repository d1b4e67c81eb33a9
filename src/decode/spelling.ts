import { Feature } from "../rank/features.js";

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

export function describeSpelling(source: string, target: string, features: Int16Array): void {
  const shorter = Math.min(source.length, target.length);
  let prefix = 0;
  while (prefix < shorter && source[prefix] === target[prefix]) prefix++;
  let suffix = 0;
  while (suffix < shorter && source.at(-1 - suffix) === target.at(-1 - suffix)) suffix++;
  let matched = 0;
  for (let index = 0; index < target.length; index++) if (target[index] === source[matched]) matched++;

  features[Feature.Length] = source.length;
  features[Feature.LengthGain] = target.length - source.length;
  features[Feature.CommonPrefix] = Math.trunc((100 * prefix) / source.length);
  features[Feature.CommonSuffix] = Math.trunc((100 * suffix) / source.length);
  features[Feature.SameLetters] = sameLetters(source, target, false)
    ? 1
    : sameLetters(source, target, true)
      ? 2
      : 0;
  features[Feature.Subsequence] = Number(matched === source.length);
}
