/**
 * What each piece of evidence adds to the log-odds of a reading against keeping the word.
 * `scripts/fit-shorthand.mjs` fits and rewrites the numbers.
 */
export const WEIGHTS = {
  // The form of the match; see `Form`.
  truncation: -3.29,
  skeleton: -2.75,
  typo: -4.76,
  initials: 0.79,
  pieces: -0.59,
  contraction: -3.74,
  variant: 0.13,
  inflection: -0.32,
  joined: -3.25,
  // An unlisted word: ln(general count), length, and ln(uses) if it is long, as jargon is.
  commonness: -0.21,
  letters: 0.78,
  twoLetters: -1.35,
  longUses: -1.12,
  // A listed word, and whether the domain inflects it as a word in its own right.
  listed: 2.16,
  listedCommonness: -0.21,
  listedLetters: -0.43,
  listedInflects: -0.58,
  // A truncation: ln(letters cut), and ln(listed words that take the cut part as a suffix).
  cutLetters: 1.09,
  cutAfterVowel: -1.08,
  cutSuffix: -0.1,
  // A skeleton.
  lostConsonants: -1.79,
  lostOne: -0.65,
  keptVowels: -0.52,
  keptLast: 1.17,
  // A typo.
  twoTypos: -1.52,
  shortTypo: -0.56,
  sameLetters: 1.4,
  vowelTypo: 1.07,
  // A contraction.
  twoWordsInOne: 2.34,
  // The target: ln(uses) in the domain and in general, or in general alone if it is absent from the domain.
  targetUses: 0.75,
  targetCommonness: 0.13,
  absent: -3.47,
  absentCommonness: 0.15,
  unlistedTarget: -1.6,
  inflectedTarget: -0.89,
  chained: -0.53,
  // A phrase as the target. Cohesion is ln(its uses / its rarest word's).
  phrase: -1.59,
  cohesion: 0.48,
  threeWords: -1.48,
  shortenedPhrase: 0.72,
  // Contexts; see `Likeness`.
  rank: -0.33,
  fit: 0.55,
};

type Feature = keyof typeof WEIGHTS;
export type Features = Partial<Record<Feature, number>>;

export function scoreOf(features: Features): number {
  let score = 0;
  for (const name of Object.keys(features) as Feature[]) score += WEIGHTS[name] * (features[name] ?? 0);
  return score;
}
