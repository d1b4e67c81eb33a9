import { COST_PER_NAT } from "./cost.js";

/*
 * What a model records of each word and each arc, one signed byte apiece. The order and the scales are
 * part of the file format. A share is in percent.
 */

export enum Fact {
  /** WordFlag bits. */
  Flags,
  /** A Listing. */
  Listing,
  /** Occurrences in the noisy text, on the scale of `toCountByte`. */
  Count,
  /** -ln(share of the language model's text), in RARITY_PER_NAT. */
  Rarity,
  /** ln(rate in noisy text / rate in clean text), in SCORE_PER_NAT. */
  Noisiness,
  /** Share of its uses in mid-sentence that start with a capital. */
  Capitalised,
  /** Share of its uses in mid-sentence that are all capitals. */
  Shouted,
  /** ln(how much more shorthand its lines hold than the average line), in INFORMALITY_PER_NAT. */
  Informality,
  /** Occurrences in labelled text, on the scale of `toCountByte`, and the share that was left alone. */
  GoldCount,
  GoldKept,
}
export const FACTS = 10;

export enum WordFlag {
  /** It may be proposed as a replacement. */
  Target = 1,
  /** It is the first word of a merge. */
  OpensMerge = 2,
  /** It is never written, whatever labels say. */
  Banned = 4,
}

export enum Listing {
  None,
  /** The word list has it only with a capital. */
  Name,
  Word,
}

export enum Evidence {
  /** ArcFlag bits. */
  Flags,
  /** An index into EDIT_KINDS. */
  Kind,
  /** Log-odds against keeping the word, with no labels and no context, in SCORE_PER_NAT. */
  Prior,
  /** -ln P(source | target), in CHANNEL_PER_NAT. */
  Channel,
  /** In hundredths, as is the gap to the nearest of all targets. */
  Cosine,
  CosineGap,
  /** How much better than the source the target fits the source's contexts, in FIT_PER_NAT. */
  Fit,
  /** Share of the source's uses in which the contexts call for this target. */
  Share,
  /** Times that labels chose it, on the scale of `toCountByte`, and their share of the source's uses. */
  GoldCount,
  GoldShare,
}
export const EVIDENCE = 10;

export enum ArcFlag {
  /** It can win in some context. The decoder reads no other arc; they are kept for retraining. */
  Live = 1,
  /** It stands in for its source when the source is another word's context. */
  Usual = 2,
  /** Its prior is its score, whatever the context and the ranker. */
  Fixed = 4,
  /** It is scored without the trees, whose labels say nothing of its kind. */
  Unranked = 8,
}

export const SCORE_PER_NAT = 8;
export const COST_PER_SCORE = COST_PER_NAT / SCORE_PER_NAT;
export const RARITY_PER_NAT = 6;
export const CHANNEL_PER_NAT = 4;
export const FIT_PER_NAT = 16;
export const INFORMALITY_PER_NAT = 32;
const COUNT_PER_NAT = 6;

export function toByte(value: number): number {
  return Math.max(-127, Math.min(127, Math.round(value)));
}

export function toCountByte(count: number): number {
  return toByte(COUNT_PER_NAT * Math.log1p(count));
}

export function fromCountByte(byte: number): number {
  return Math.round(Math.expm1(byte / COUNT_PER_NAT));
}
