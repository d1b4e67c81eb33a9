import type { WordPair } from "../channel/learn-channel.js";
import { kindOf } from "../model/edit-kind.js";
import { ArcFlag, Evidence, Fact, toCountByte } from "../model/facts.js";
import type { Entries } from "../model/lexicon.js";
import type { Language } from "../text/language.js";
import { addArc, type Draft, entryOf, isBanned, orderArcs, setFlag, setPrior, setRarity } from "./draft.js";
import { Rarities } from "./rarities.js";
import { toChannelByte } from "./searched-arcs.js";

/** The log-odds of a pair that the caller gave, shared among its form's readings by their counts. */
const GIVEN_ODDS = 7;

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
  for (const noisy of totals.keys()) entryOf(entries, noisy).arcs = [];
  const arcs = pairs.map(({ noisy, canonical }) =>
    addArc(entries, noisy, canonical, kindOf(noisy, canonical, language)),
  );
  const rarities = new Rarities(draft);
  pairs.forEach(({ noisy, canonical, count }, index) => {
    const share = count / (totals.get(noisy) as number);
    const own = noisy.split(" ").reduce((sum, word) => sum + rarities.of(word), 0);
    const target = rarities.of(canonical);
    setRarity(entryOf(entries, canonical), target);
    setPrior(arcs[index], GIVEN_ODDS + Math.log(share));
    arcs[index].evidence[Evidence.Habit] = toChannelByte(own - target - GIVEN_ODDS - Math.log(share));
    setFlag(arcs[index], ArcFlag.Unranked, true);
    if (share > 0.5) orderArcs(entryOf(entries, noisy), arcs[index]);
  });
}
