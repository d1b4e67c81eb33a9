import type { WordPair } from "../channel/learn-channel.js";
import { Evidence, Fact, toCountByte } from "../model/facts.js";
import type { Entries } from "../model/lexicon.js";
import type { Language } from "../text/language.js";
import type { Shorthand } from "./domain/shorthand.js";
import { priceSenses, writeSenses } from "./domain/write-layer.js";
import { type Draft, entryOf, isBanned } from "./draft.js";
import { addTo } from "./readings/usage.js";

/** Each pair once, with the sum of its rows' counts, commonest first. */
export function countPairs(rows: readonly WordPair[]): WordPair[] {
  const pairs = new Map<string, WordPair>();
  for (const row of rows) {
    const key = `${row.noisy}\t${row.canonical}`;
    pairs.set(key, { ...row, count: row.count + (pairs.get(key)?.count ?? 0) });
  }
  return [...pairs.values()].sort((a, b) => b.count - a.count);
}

/** Marks the arcs of these pairs as given, for the summary and for evaluation's "seen" slice. */
export function recordCounts(entries: Entries, pairs: readonly WordPair[]): void {
  for (const { noisy, canonical, count } of pairs) {
    const { facts, arcs } = entryOf(entries, noisy);
    facts[Fact.GoldCount] = Math.max(facts[Fact.GoldCount], toCountByte(count));
    for (const arc of arcs)
      if (arc.target === canonical) arc.evidence[Evidence.GoldCount] = toCountByte(count);
  }
}

/**
 * Makes each pair a habit so strong that its form is all but never kept, and that context chooses only among
 * the readings that were given. Labels that had the form have said more, and stand.
 */
export function addGivenPairs(draft: Draft, rows: readonly WordPair[], language: Language): void {
  const { entries } = draft;
  const pairs = countPairs(rows).filter(
    ({ noisy, canonical }) => !entries.get(noisy)?.facts[Fact.GoldCount] && !isBanned(entries, canonical),
  );
  const totals = new Map<string, number>();
  for (const { noisy, count } of pairs) totals.set(noisy, (totals.get(noisy) ?? 0) + count);
  const shorthand: Shorthand = new Map();
  for (const { noisy, canonical, count } of pairs)
    addTo(shorthand, noisy, { target: canonical, share: count / (totals.get(noisy) as number) });
  writeSenses(entries, shorthand, language);
  priceSenses(draft, shorthand.keys());
}
