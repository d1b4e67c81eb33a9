import { NEVER } from "../model/cost.js";
import { EDIT_KINDS } from "../model/edit-kind.js";
import {
  blankEvidence,
  COST_PER_CHANNEL,
  COST_PER_RARITY,
  Evidence,
  Fact,
  NOT_BY,
  PROCESS_EVIDENCE,
  type Process,
} from "../model/facts.js";
import type { Lexicon } from "../model/lexicon.js";
import { UNKNOWN } from "../model/word-ids.js";
import { NUMBER_KEY } from "../text/token.js";

/** One thing that a written form may stand for, whatever its context. */
export interface Reading {
  target: number;
  /** The second word of a split that was made on the spot; else UNKNOWN. */
  second: number;
  /** Indexed by Evidence. */
  evidence: Int8Array;
  /** Its place among the lexicon's arcs, or GUESSED. */
  arc: number;
}
export const GUESSED = -1;

/** A way of finding readings. */
export interface Source {
  /** `form` is a word, or words with single spaces, and `id` is its entry or UNKNOWN. */
  readings(form: string, id: number): Reading[];
}

/** A reading made on the spot, which one process explains at `cost`. */
export function guess(
  kind: number,
  process: Process,
  cost: number,
  target: number,
  second = UNKNOWN,
): Reading {
  const evidence = Int8Array.from(blankEvidence(kind));
  evidence[PROCESS_EVIDENCE[process]] = Math.min(NOT_BY, Math.trunc(cost / COST_PER_CHANNEL));
  return { target, second, evidence, arc: GUESSED };
}

/** An index into EDIT_KINDS, whatever a file holds. */
export function kindIndex({ evidence }: Reading): number {
  return (evidence[Evidence.Kind] & 0xff) % EDIT_KINDS.length;
}

/** In percent. */
export const LEAST_OWED_SHARE = 10;

/** Whether a glossary gives it so many of its form's uses that the trees must see it in any context. */
export function isOwed({ evidence }: Reading): boolean {
  return evidence[Evidence.GlossShare] >= LEAST_OWED_SHARE;
}

/** -ln P(form | target) by one process. */
export function costBy({ evidence }: Reading, process: Process): number {
  const byte = evidence[PROCESS_EVIDENCE[process]];
  return byte === NOT_BY ? NEVER : byte * COST_PER_CHANNEL;
}

export function rarityOf(lexicon: Lexicon, id: number): number {
  return lexicon.fact(id, Fact.Rarity) * COST_PER_RARITY;
}

/** -ln P(target), with no context. */
export function targetRarity(lexicon: Lexicon, { target, second }: Reading): number {
  return rarityOf(lexicon, target) + (second === UNKNOWN ? 0 : rarityOf(lexicon, second));
}

/** The ids of an entry's words: its own, unless it is a phrase. */
export function wordsOf(lexicon: Lexicon, id: number): number[] {
  const text = lexicon.word(id);
  return text.includes(" ") ? text.split(" ").map((word) => lexicon.find(word)) : [id];
}

export function targetWords(lexicon: Lexicon, { target, second }: Reading): number[] {
  return second === UNKNOWN ? wordsOf(lexicon, target) : [target, second];
}

/** The digits that a form starts with. */
export function numberOf(form: string): string {
  return (/^\d*/.exec(form) as RegExpExecArray)[0];
}

/** `form` is the text from the start of the form on. A split takes its number from there. */
export function targetText(
  lexicon: Lexicon,
  { target, second }: Pick<Reading, "target" | "second">,
  form: string,
): string {
  const first = lexicon.word(target);
  return second === UNKNOWN
    ? first
    : `${first === NUMBER_KEY ? numberOf(form) : first} ${lexicon.word(second)}`;
}
