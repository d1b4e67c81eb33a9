import { COST_PER_SCORE } from "../model/facts.js";

/**
 * What the trees see of one option: small integers. Log-odds and costs are in SCORE_PER_NAT. The order is part
 * of the file format, so a new feature goes at the end.
 */
export enum Feature {
  // The reading's Evidence.
  Attested,
  Kind,
  Mined,
  Typo,
  Cosine,
  Habit,
  Dropped,
  Share,
  PairCount,
  PairShare,
  // The form's Facts. All are 0 for a word that the model never saw.
  Seen,
  Listing,
  Count,
  Rarity,
  Noisiness,
  Capitalised,
  Shouted,
  Informality,
  GoldCount,
  GoldKept,
  CleanCount,
  Frequency,
  // Its Likeness to the target.
  Length,
  LengthGain,
  CommonPrefix,
  CommonSuffix,
  SameLetters,
  Subsequence,
  /** The cost of each of its letters, and how much more they cost in all than the target's. */
  Strangeness,
  StrangenessGain,
  HasDigit,
  // Some of the target's Facts, and how far two of them are above the form's.
  TargetListing,
  TargetRarity,
  TargetCapitalised,
  TargetNoisiness,
  CountGain,
  FrequencyGain,
  /** 1 if the target is spelt for the text's region, and -1 if for the other. */
  Region,
  // The option's numbers. Lift is what the language model added, and Context is its mean with the network's.
  Channel,
  Prior,
  Posterior,
  Lift,
  Network,
  Context,
  /** The score before the trees, and its lead over the best other option's. */
  Base,
  Lead,
  // The token: its LetterCase, whether that sets it apart, whether it is the sentence's first word or a part
  // of a hyphenated one, and whether a word near it is the same.
  Case,
  StandsOut,
  Opens,
  Part,
  Repeated,
  // Each neighbour: its TokenClass, with a digit as a Number and -1 at the sentence's edge; whether its
  // capitals set it apart; and the rarity of what it most likely means.
  Before,
  BeforeStandsOut,
  BeforeRarity,
  After,
  AfterStandsOut,
  AfterRarity,
  // The sentence's other words: their number, the percentages with capitals and unlisted, how many are
  // shorthand there and in the other sentences, and their mean informality.
  Words,
  Capitals,
  Unlisted,
  Shorthand,
  Elsewhere,
  LineInformality,
  // The cost of the first five noise levels, and of another language.
  Level0,
  Level1,
  Level2,
  Level3,
  Level4,
  Foreign,
  // Signs of code and maths: how many operators the sentence has, and on each side of the token, 2 if the next
  // token is one, plus 1 if no space parts them.
  Operators,
  BeforeSign,
  AfterSign,
  /** 2 if the sentence's first word has a first capital, plus 1 if it ends with a stop. */
  Tidy,
  // The option's Fit, and how much better the network likes its target than an unknown word.
  FitBefore,
  FitAfter,
  KeptFit,
  UnknownFit,
  NetworkFit,
  // How often each neighbour has a capital in mid-sentence, as a name does, whatever its case here.
  BeforeCapitalised,
  AfterCapitalised,
  // What the glossary and the lists of names say of the reading, the form, the target and the neighbours.
  GlossShare,
  Gloss,
  GlossKept,
  Named,
  TargetGloss,
  TargetNamed,
  BeforeGloss,
  AfterGloss,
  /** How many tokens near it the glossary calls foreign, and how many the model never saw. */
  NearForeign,
  NearUnseen,
  /** How many letters must be added, dropped, replaced or swapped to make the target. */
  Edits,
  /** The length of the form's longest start that is a listed word, as a stem is. */
  Stem,
  /** The form's Frequency above the target's, with a split counted as its rarer word. */
  RarerGain,
}
export const FEATURES = 93;

export const MAX_FEATURE = 1000;

export function toScore(cost: number, bound = MAX_FEATURE): number {
  return Math.max(-bound, Math.min(bound, Math.trunc(cost / COST_PER_SCORE)));
}
