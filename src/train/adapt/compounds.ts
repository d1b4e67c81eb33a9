import type { Reading } from "../../decode/readings.js";
import { hasDigit } from "./domain-text.js";
import type { Sources } from "./evidence.js";
import { appliedReading, readingOf } from "./shorthand.js";

/** Loosest first: "c/back-req" is "c/back" and "req" before it is three parts. */
const JOINERS = ["-", "/"];
const SHORTEST_PART = 3;
const LEAST_MERGE_USES = 2;
const MERGE_CONFIDENCE = 0.3;

/**
 * Reads a compound part by part, "acct/pymt" as "account/payment". The decoder rewrites a compound only
 * whole, so each needs a reading of its own. One with a digit is an id or a measurement, and stays.
 */
export function readByParts(compound: string, readings: ReadonlyMap<string, Reading[]>): Reading | undefined {
  const joiner = JOINERS.find((each) => compound.includes(each));
  if (!joiner || hasDigit(compound)) return undefined;
  const parts = compound.split(joiner);
  if (parts.some((part) => part.length < SHORTEST_PART)) return undefined;
  const read = parts.map((part) => appliedReading(readings.get(part)) ?? readByParts(part, readings));
  const confidences = read.flatMap((reading) => reading?.confidence ?? []);
  if (confidences.length === 0) return undefined;
  const target = parts.map((part, index) => read[index]?.target ?? part).join(joiner);
  return { target, kind: "spelling", confidence: Math.min(...confidences) };
}

/**
 * Pairs of words that the domain more often writes as one. Raw text cannot tell "work shop" from
 * "shut down", so these are only offered for review.
 */
export function* proposeMerges({ domain, general }: Sources): Iterable<[string, Reading[]]> {
  for (const { key, tokens, places } of domain.phrases.values()) {
    const closed = key.replace(" ", "");
    if (tokens !== 2 || domain.uses(closed) < Math.max(LEAST_MERGE_USES, places.length)) continue;
    if (general.isListed(closed) && key.split(" ").every((part) => part.length >= SHORTEST_PART)) {
      yield [key, [readingOf(key, closed, MERGE_CONFIDENCE)]];
    }
  }
}
