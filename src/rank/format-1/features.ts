/** What the scorer sees of one option: small integers. The order is part of the file format. */
export enum Feature {
  // The arc's Evidence, from Kind on.
  Kind,
  Prior,
  Channel,
  Cosine,
  CosineGap,
  Fit,
  Share,
  PairCount,
  PairShare,
  // The source's Facts, from Listing on. All are 0 for a word that the model never saw.
  Listing,
  Count,
  Rarity,
  Noisiness,
  Capitalised,
  Shouted,
  Informality,
  GoldCount,
  GoldKept,
  // Some of the target's.
  TargetListing,
  TargetRarity,
  TargetCapitalised,
  TargetGoldCount,
  CountGain,
  /** The prior, less the best prior of the source's other arcs. */
  PriorLead,
  // How the two are spelt.
  Length,
  LengthGain,
  CommonPrefix,
  CommonSuffix,
  /** 1 if they differ only in apostrophes and spaces, 2 if in repeated letters too. */
  SameLetters,
  Subsequence,
  // ln P(sentence with the target) - ln P(sentence as it is), in SCORE_PER_NAT, and its two parts.
  Gain,
  OwnGain,
  OnwardGain,
  /** The gain with the words' frequencies taken out, within MAX_CONTEXT_GAIN. */
  ContextGain,
  // How the token is written, where the line's case tells something: "Word" and "U" in mid-sentence,
  // "WORD", "wOrd", and any of those or an opening "Word" that the model never saw.
  Capital,
  LoneCapital,
  Shout,
  MixedCase,
  UnseenCapital,
  /** The TokenClass of each neighbour, or -1 at the edge of the text. */
  Before,
  After,
  // The rest of the text: its words, the percentage unlisted, how many are usually rewritten, and
  // their mean informality.
  LineWords,
  LineUnlisted,
  LineShorthand,
  LineInformality,
  /** Always 1. */
  Bias,
}
export const FEATURES = 46;

/** In SCORE_PER_NAT. One odd context must not outweigh all else. */
export const MAX_CONTEXT_GAIN = 48;
