/**
 * What each piece of evidence adds to the log-odds of a reading against keeping the word.
 * `scripts/fit-shorthand.mjs` fits and rewrites the numbers.
 */
export const WEIGHTS = {
  // The form of the match; see `Form`.
  truncation: -3.38,
  skeleton: -2.68,
  typo: -4.84,
  initials: 0.88,
  pieces: -0.51,
  contraction: -3.82,
  variant: -0.57,
  inflection: -0.58,
  joined: -3.39,
  // An unlisted word: ln(general count), length, and ln(uses) if it is long, as jargon is.
  commonness: -0.22,
  letters: 0.79,
  twoLetters: -1.29,
  longUses: -1.18,
  // A listed word, and whether the domain inflects it as a word in its own right.
  listed: 2.83,
  listedCommonness: -0.34,
  listedLetters: -0.4,
  listedInflects: -1.57,
  // A truncation: ln(letters cut), and ln(listed words that take the cut part as a suffix).
  cutLetters: 1.15,
  cutAfterVowel: -0.85,
  cutSuffix: -0.14,
  // A skeleton.
  lostConsonants: -1.87,
  lostOne: -0.61,
  keptVowels: -0.49,
  keptLast: 1.14,
  // A typo.
  twoTypos: -1.54,
  shortTypo: -0.58,
  sameLetters: 1.39,
  vowelTypo: 1.16,
  // A contraction.
  twoWordsInOne: 2.4,
  // The target: ln(uses) in the domain and in general, or in general alone if it is absent from the domain.
  targetUses: 0.76,
  targetCommonness: 0.12,
  absent: -3.57,
  absentCommonness: 0.17,
  unlistedTarget: -1.87,
  inflectedTarget: -0.92,
  chained: -0.26,
  // A phrase as the target. Cohesion is ln(its uses / its rarest word's).
  phrase: -1.52,
  cohesion: 0.52,
  threeWords: -1.73,
  shortenedPhrase: 0.66,
  // Contexts; see `Likeness`.
  rank: -0.31,
  fit: 0.57,
};

type Feature = keyof typeof WEIGHTS;
export type Features = Partial<Record<Feature, number>>;

export function scoreOf(features: Features): number {
  let score = 0;
  for (const name of Object.keys(features) as Feature[]) score += WEIGHTS[name] * (features[name] ?? 0);
  return score;
}
