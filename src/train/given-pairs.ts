import { Evidence, Fact, toCountByte } from "../model/facts.js";
import type { Entries } from "../model/lexicon.js";
import type { Pair } from "../node/files/lists.js";
import { entryOf } from "./draft.js";

/** Each pair once, with the sum of its rows' counts, commonest first. */
export function countPairs(rows: readonly Pair[]): Pair[] {
  const pairs = new Map<string, Pair>();
  for (const row of rows) {
    const key = `${row.noisy}\t${row.canonical}`;
    pairs.set(key, { ...row, count: row.count + (pairs.get(key)?.count ?? 0) });
  }
  return [...pairs.values()].sort((a, b) => b.count - a.count);
}

/** Marks the arcs of these pairs as given, for the summary and for evaluation's "seen" slice. */
export function recordCounts(entries: Entries, pairs: readonly Pair[]): void {
  for (const { noisy, canonical, count } of pairs) {
    const { facts, arcs } = entryOf(entries, noisy);
    facts[Fact.GoldCount] = Math.max(facts[Fact.GoldCount], toCountByte(count));
    for (const arc of arcs)
      if (arc.target === canonical) arc.evidence[Evidence.GoldCount] = toCountByte(count);
  }
}
