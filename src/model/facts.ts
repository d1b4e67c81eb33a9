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
  /** -ln(share of text in which it is meant), in RARITY_PER_NAT. */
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
  /** Occurrences in the clean text, and in a billion words of a frequency list, on the same scale. */
  CleanCount,
  Frequency,
  /** A Gloss, and the share of its uses that the glossary leaves as they are. */
  Gloss,
  GlossKept,
  /** A Named. */
  Named,
}
export const FACTS = 15;

/** What a glossary says of a form. All but the first two say that it always stays. */
export enum Gloss {
  None,
  Readings,
  Unclear,
  Word,
  Term,
  Name,
  Noise,
  Slur,
  Foreign,
}

/** Which list of names, or of rare words, has a word. A later one is surer, and wins. */
export enum Named {
  None,
  Surname,
  Place,
  Given,
  Brand,
  Word,
}

export enum WordFlag {
  /** It may be proposed as a replacement. */
  Target = 1,
  /** It is the first word of a phrase that has arcs. */
  OpensMerge = 2,
  /** It is never written, whatever labels say. */
  Banned = 4,
  /** It is spelt so only in one region. */
  British = 8,
  American = 16,
  /** It is never changed. */
  Spared = 32,
  /** It is listed, but no text vouches for it, so it is searched for as an unseen word is. */
  Unproven = 64,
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
  /** Log-odds against keeping the word that raw text gave, in SCORE_PER_NAT, or NO_PRIOR. */
  Prior,
  /** -ln P(source | target) by each Process, in CHANNEL_PER_NAT, or NOT_BY. */
  Typo,
  /** Between the words' vectors, in hundredths. */
  Cosine,
  Habit,
  Dropped,
  /** Share of the source's uses in which the contexts call for this target. */
  Share,
  /** Times that labels chose it, on the scale of `toCountByte`, and their share of the source's uses. */
  GoldCount,
  GoldShare,
  /** The share of the source's uses that a glossary gives it. */
  GlossShare,
}
export const EVIDENCE = 11;
export const NO_PRIOR = -127;
export const NOT_BY = 127;

/** How a writer who means one word comes to write another. */
export enum Process {
  /** A form in common use ("u", "idk", "your" for "you're"), at its rate in the noisy text. */
  Habit,
  /** A slip or a misspelling, given that the word has one. */
  Typo,
  /** Letters left out, given that the word is shortened. */
  Dropped,
}
/** Each Process's place in the evidence. */
export const PROCESS_EVIDENCE: readonly Evidence[] = [Evidence.Habit, Evidence.Typo, Evidence.Dropped];

export enum ArcFlag {
  /** The decoder reads it. A word's live arcs come first. */
  Live = 1,
  /** It is what its source mostly stands for. */
  Usual = 2,
  /** Its prior is its score, whatever the context and the ranker. */
  Fixed = 4,
  /** It is scored without the trees, which saw nothing of its kind. */
  Unranked = 8,
  /** A list of misspellings or abbreviations holds it. */
  Attested = 16,
}

export const SCORE_PER_NAT = 8;
export const COST_PER_SCORE = COST_PER_NAT / SCORE_PER_NAT;
export const RARITY_PER_NAT = 6;
export const COST_PER_RARITY = Math.trunc(COST_PER_NAT / RARITY_PER_NAT);
export const CHANNEL_PER_NAT = 4;
export const COST_PER_CHANNEL = COST_PER_NAT / CHANNEL_PER_NAT;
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

/** The evidence of a live arc that no process explains yet. */
export function blankEvidence(kind: number): number[] {
  const evidence: number[] = new Array(EVIDENCE).fill(0);
  evidence[Evidence.Flags] = ArcFlag.Live;
  evidence[Evidence.Kind] = kind;
  evidence[Evidence.Prior] = NO_PRIOR;
  for (const at of PROCESS_EVIDENCE) evidence[at] = NOT_BY;
  return evidence;
}
