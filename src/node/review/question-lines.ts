import type { ReviewRow } from "./review-rows.js";

/** A row of the page, for a program. */
export function questionOf({ original, count, status, suggestions, kept }: ReviewRow): object {
  const examples = [...suggestions, kept].flatMap((tally) => tally.examples);
  return {
    form: original,
    count,
    status,
    readings: suggestions.map(({ target, confidence, count }) => ({
      replacement: target,
      confidence,
      count,
    })),
    examples: examples.map(({ before, word, after }) => before + word + after),
  };
}

/** JSON Lines, with confidences cut to three places, since a language model pays for each digit. */
export function jsonLinesOf(records: readonly object[]): string[] {
  const rounded = (name: string, value: unknown): unknown =>
    name === "confidence" ? Number((value as number).toFixed(3)) : value;
  return records.map((record) => `${JSON.stringify(record, rounded)}\n`);
}
