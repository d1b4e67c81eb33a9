import type { Reading } from "../../decode/readings.js";
import { kindOf } from "../../model/edit-kind.js";

/** A reading this sure is applied. A weaker one is only offered for review. */
export const APPLIED_CONFIDENCE = 0.5;

/** General counts are out of this many words. */
export const GENERAL_SIZE = 34_000_000;

/** What the base model knows of the language at large. */
export interface GeneralKnowledge {
  isListed(word: string): boolean;
  /** Whether the word list has it only with a capital. */
  isName(word: string): boolean;
  listedWords(): Iterable<string>;
  /** Uses in `GENERAL_SIZE` words of general noisy text; 0 for a very rare word. */
  count(word: string): number;
  /** Uses in as many words of clean text. */
  cleanCount(word: string): number;
  /** What the base would do with the word out of context, best first. */
  readings(word: string): Reading[];
}

/** What a domain's raw text teaches. */
export interface Shorthand {
  /** Best first, by token key, or by keys joined with a space for a merge. */
  readings: Map<string, Reading[]>;
  /** The domain's canonical words, which the base must not change. */
  jargon: Set<string>;
  /** Words whose reading in the base does not hold in this domain. */
  unsupported: Set<string>;
  /** Whether people write here as they talk, so that "u", "b4" and "idk" mean what they do in chat. */
  isConversational: boolean;
}

/** The first of a word's readings, if it is sure enough to apply. */
export function appliedReading(readings: readonly Reading[] | undefined): Reading | undefined {
  const best = readings?.[0];
  return best && best.confidence >= APPLIED_CONFIDENCE ? best : undefined;
}

/** A reading whose kind follows from its spelling. */
export function readingOf(original: string, target: string, confidence: number): Reading {
  return { target, kind: kindOf(original, target), confidence };
}

export function byConfidence(a: Reading, b: Reading): number {
  return b.confidence - a.confidence;
}
