import { isDeepStrictEqual } from "node:util";
import type { Language } from "../../text/language.js";
import { SETTLED_SHARE } from "../../train/learnt.js";
import { findInflections, findRelatives, type Relative } from "./relatives.js";
import { findShortForms, type IsListed, isUnknown } from "./short-forms.js";
import { keyOf, noUses, type ReadingTally, type Tally, type Uses, type WordUses } from "./word-uses.js";

/**
 * - `learnt`: the model changes it.
 * - `sometimes`: it is a word, which the model changes in some sentences and not in others.
 * - `unknown`: it is in no word list, and the model often or always leaves it.
 * - `suspect`: it is a word, but the model has a weak reading of it.
 * - `short`: it is in the word list, but looks like a short form.
 * - `earlier`: the model's overrides file answers it.
 */
export type Status = "learnt" | "sometimes" | "unknown" | "suspect" | "short" | "earlier";

/** A reading, with the number of uses that the model changed to it. */
export interface Suggestion extends Tally {
  target: string;
  confidence: number;
}

export interface ReviewRow {
  original: string;
  status: Status;
  /** The uses that are in question: for `sometimes`, only the changed ones. */
  count: number;
  /** Those that the model applied, commonest first, and then the others, best first. */
  suggestions: Suggestion[];
  kept: Tally;
  /** For an ordinary word, an answer to "IT" is not one to "it". */
  isWord: boolean;
  relatives: Relative[];
}

export interface ReviewList {
  /** The rows that wait for an answer. */
  rows: ReviewRow[];
  answeredRows: ReviewRow[];
  /** The uses in question, those of answered rows and those past the last row included. */
  doubtfulUses: number;
  words: number;
  inflections: Record<string, string>;
}

/** What a review needs of a model. */
export interface ReviewedModel {
  language: Language;
  isListed: IsListed;
  /** Whether it is listed, and not only as a name. */
  isWord: IsListed;
  /** The share of general text that is this word. */
  generalShare(word: string): number;
  /** Best first. */
  readings(word: string): { target: string; confidence: number }[];
  /** Whether the domain's text gave the word a reading, however weak. */
  isDoubted(word: string): boolean;
  /** The readings that its overrides file allows each original. The original itself stands for "keep". */
  answers: ReadonlyMap<string, readonly string[]>;
  /** The words of its keep list, which no answer could change. */
  keep: ReadonlySet<string>;
}

export const LEAST_CONFIDENCE = 0.05;
const MOST_ROWS = 2000;
/** Weak readings fill a row up to the first number. The second is for those that the model applied. */
const ENOUGH_SUGGESTIONS = 3;
const MOST_SUGGESTIONS = 6;
const READING_EXAMPLES = 2;
const USUALLY = 0.8;

/** One list: the forms that the model has not settled, and then those that it has, each commonest first. */
export function reviewRows(uses: WordUses, model: ReviewedModel): ReviewList {
  const shortForms = findShortForms(uses, model.isListed, model.generalShare, model.language);
  const given = new Set([...model.answers.keys(), ...model.keep].map(keyOf));
  const open = [...uses.byWord].flatMap(([original, each]) => {
    if (each.count === 0 || given.has(original)) return [];
    const status = statusOf(original, each, model) ?? (shortForms.has(original) ? "short" : undefined);
    const count = status === "sometimes" ? each.count - each.kept.count : each.count;
    return status ? [{ original, status, count }] : [];
  });
  const answered = [...model.answers.keys()].map((original) => ({
    original,
    status: "earlier" as const,
    count: uses.byWord.get(keyOf(original))?.count ?? 0,
  }));
  for (const list of [open, answered]) {
    list.sort((a, b) => b.count - a.count || (a.original < b.original ? -1 : 1));
  }

  const shown = [...open.slice(0, MOST_ROWS), ...answered];
  const originals = shown.map(({ original }) => original);
  const relatives = findRelatives(originals, uses, model);
  const rows = shown.map((row, index): ReviewRow => {
    const each = uses.byWord.get(keyOf(row.original)) ?? noUses();
    const readings = shareExamples(suggestionsOf(row.original, each, model), each.kept);
    return { ...row, ...readings, isWord: model.isWord(keyOf(row.original)), relatives: relatives[index] };
  });
  const targets = rows.flatMap(({ suggestions }) => suggestions.flatMap(({ target }) => target.split(" ")));
  return {
    rows: rows
      .filter(({ status }) => status !== "earlier")
      .sort((a, b) => Number(isSettled(a)) - Number(isSettled(b))),
    answeredRows: rows.filter(({ status }) => status === "earlier"),
    doubtfulUses: [...open, ...answered].reduce((sum, { count }) => sum + count, 0),
    words: uses.size,
    inflections: findInflections(new Set([...uses.byWord.keys(), ...targets]), model),
  };
}

function isSettled({ status, count, suggestions }: ReviewRow): boolean {
  return (
    status === "learnt" &&
    suggestions.reduce((sum, each) => sum + each.count * each.confidence, 0) >= SETTLED_SHARE * count
  );
}

function statusOf(original: string, uses: Uses, model: ReviewedModel): Status | undefined {
  const changed = uses.count - uses.kept.count;
  if (changed >= USUALLY * uses.count) return "learnt";
  if (isUnknown(original, model.isListed)) return "unknown";
  if (changed > 0) return "sometimes";
  return model.isDoubted(original) && suggestionsOf(original, uses, model).length > 0 ? "suspect" : undefined;
}

/** A use with a weak reading is also a use that was kept, and is shown once, beside the reading. */
function shareExamples(all: Suggestion[], kept: Tally): Pick<ReviewRow, "suggestions" | "kept"> {
  const suggestions = all.map((each) => ({ ...each, examples: each.examples.slice(0, READING_EXAMPLES) }));
  const shown = suggestions.flatMap(({ examples }) => examples);
  const others = kept.examples.filter((example) => !shown.some((each) => isDeepStrictEqual(each, example)));
  const examples = shown.length > 0 ? others.slice(0, READING_EXAMPLES) : others;
  return { suggestions, kept: { ...kept, examples } };
}

function suggestionsOf(original: string, uses: Uses, model: ReviewedModel): Suggestion[] {
  const seen = (tallies: Map<string, ReadingTally>): Suggestion[] =>
    [...tallies]
      .map(([target, tally]) => ({ ...tally, target, confidence: tally.confidence / tally.count }))
      .sort((a, b) => b.count - a.count);
  const applied = seen(uses.changes);
  const answer = model.answers.get(original);
  if (answer) {
    // The file's own spelling, with its capitals, is what must be written back.
    return answer
      .filter((target) => target !== original)
      .map((target) => {
        const found = applied.find((each) => each.target === keyOf(target));
        return { count: 0, examples: [], confidence: 1, ...found, target };
      });
  }
  const weak = [
    // A guess at one use in a hundred says little of the word, however sure it is of that use.
    ...seen(uses.guesses).map((guess) => ({
      ...guess,
      confidence: (guess.confidence * guess.count) / Math.max(guess.count, uses.kept.count),
    })),
    ...model.readings(original).map(({ target, confidence }) => ({ target, confidence, examples: [] })),
  ]
    .filter(({ target, confidence }) => confidence >= LEAST_CONFIDENCE && !uses.changes.has(target))
    .filter(({ target }, index, all) => all.findIndex((other) => other.target === target) === index)
    .map((each) => ({ ...each, count: 0 }))
    .sort((a, b) => b.confidence - a.confidence);
  return [...applied, ...weak]
    .filter(({ target }) => target !== original)
    .filter(({ count }, rank) => rank < (count > 0 ? MOST_SUGGESTIONS : ENOUGH_SUGGESTIONS));
}
