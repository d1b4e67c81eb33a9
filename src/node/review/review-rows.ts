import type { Reading } from "../../decode/readings.js";
import { hasDigit } from "../../train/adapt/domain-text.js";
import { findRelatives, type Relative } from "./relatives.js";
import type { Example, Uses, WordUses } from "./word-uses.js";

/**
 * - `learnt`: the model changes it.
 * - `sometimes`: the model changes it in some sentences and not in others.
 * - `unknown`: it is in no word list, and the model leaves it.
 * - `suspect`: it is a word, but may be short for another.
 */
export type Status = "learnt" | "sometimes" | "unknown" | "suspect";

export type Suggestion = Pick<Reading, "target" | "confidence">;

export interface ReviewRow {
  original: string;
  status: Status;
  /** The uses that are in question: for `sometimes`, only the changed ones. */
  count: number;
  /** The share of all uses in question that this row and those above it hold. */
  covered: number;
  /** Best first. */
  suggestions: Suggestion[];
  examples: Example[];
  relatives: Relative[];
}

export interface ReviewList {
  rows: ReviewRow[];
  /** The uses in question, those past the last row included. */
  doubtfulUses: number;
  words: number;
}

/** What a review needs of a model. */
export interface ReviewedModel {
  isListed(word: string): boolean;
  /** Best first. */
  readings(word: string): Suggestion[];
  /** Whether the domain's text gave the word a reading, however weak. */
  isDoubted(word: string): boolean;
  /** The words that its overrides and keep list settle, which need no second look. */
  answered: ReadonlySet<string>;
}

const MOST_ROWS = 2000;
const MOST_SUGGESTIONS = 4;
const LEAST_CONFIDENCE = 0.05;
const USUALLY = 0.8;

/** One list, commonest first, of what the model changes and of what it may have missed. */
export function reviewRows(uses: WordUses, model: ReviewedModel): ReviewList {
  const all = [...uses.byWord]
    .flatMap(([word, each]) => (model.answered.has(word) ? [] : (rowOf(word, each, model) ?? [])))
    .sort((a, b) => b.count - a.count || (a.original < b.original ? -1 : 1));
  const doubtfulUses = all.reduce((sum, { count }) => sum + count, 0);
  const shown = all.slice(0, MOST_ROWS);
  const relatives = findRelatives(
    shown.map(({ original }) => original),
    uses,
  );
  let sum = 0;
  const rows = shown.map((row, index) => {
    sum += row.count;
    return { ...row, covered: sum / doubtfulUses, relatives: relatives[index] };
  });
  return { rows, doubtfulUses, words: uses.size };
}

function rowOf(
  original: string,
  uses: Uses,
  model: ReviewedModel,
): Omit<ReviewRow, "covered" | "relatives"> | undefined {
  const changes = [...uses.changes].sort(([, a], [, b]) => b.count - a.count);
  const changed = changes.reduce((sum, [, { count }]) => sum + count, 0);
  const suggestions = [
    ...changes.map(([target, { count, confidence }]) => ({ target, confidence: confidence / count })),
    ...model
      .readings(original)
      .filter(({ target, confidence }) => confidence >= LEAST_CONFIDENCE && !uses.changes.has(target))
      .map(({ target, confidence }) => ({ target, confidence })),
  ].slice(0, MOST_SUGGESTIONS);
  const row = { original, count: uses.count, suggestions, examples: uses.examples };

  if (changed >= USUALLY * uses.count) return { ...row, status: "learnt" };
  if (isUnknown(original, model)) return { ...row, status: "unknown" };
  if (changed > 0) return { ...row, status: "sometimes", count: changed, examples: uses.changedExamples };
  return suggestions.length > 0 && model.isDoubted(original) ? { ...row, status: "suspect" } : undefined;
}

/** Ids and measurements are not words to explain, nor is a compound of ordinary words. */
function isUnknown(word: string, model: ReviewedModel): boolean {
  if (word.length < 2 || hasDigit(word) || model.isListed(word)) return false;
  const parts = word.replace(/'s?$/, "").split(/[ /-]/);
  return !parts.every((part) => (part.length > 1 || word.includes("-")) && model.isListed(part));
}
