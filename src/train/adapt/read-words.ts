import type { Reading } from "../../decode/readings.js";
import { Candidates } from "./candidates.js";
import { type DomainWord, hasDigit } from "./domain-text.js";
import { type Evidence, gatherEvidence, type Sources } from "./evidence.js";
import { appliedReading, byConfidence, readingOf } from "./shorthand.js";
import { scoreOf } from "./weights.js";

/** Each round builds on the last: "con" is "conditioner", so "air con" is, so "a/c" is. */
const ROUNDS = 3;
const MOST_READINGS = 4;
const LEAST_CONFIDENCE = 0.03;
const SHORTEST_LISTED = 3;
/** A rarer word is not built upon, and if listed is not doubted. */
const LEAST_USES = 3;
const MOST_NAME_SHARE = 0.6;
/** A listed word that is commoner than this in general text is taken at face value. */
const COMMONEST_SUSPECT = 3000;
/** One that is commoner than this in clean text is at most sent to review: "bag" is as likely as "baggage". */
const COMMONEST_CHANGED = 400;
const REVIEW_ONLY = 0.49;

/** The evidence on each word that could be shorthand, given what is understood so far. */
export function* surveyWords(
  sources: Sources,
  understood: ReadonlyMap<string, string>,
  leastUses = 1,
): Iterable<[string, Evidence[]]> {
  const candidates = new Candidates(sources.domain, sources.general, sources.language, understood);
  for (const word of sources.domain.words.values()) {
    if (word.places.length >= leastUses && isSuspect(word, sources))
      yield [word.key, gatherEvidence(word, candidates, sources)];
  }
}

/** The readings of the domain's words. `settled` words have a reading already, which others may build on. */
export function readWords(sources: Sources, settled: ReadonlyMap<string, string>): Map<string, Reading[]> {
  let readings = new Map<string, Reading[]>();
  for (let round = 1; round <= ROUNDS; round++) {
    const understood = understoodWords(readings, settled);
    readings = new Map();
    for (const [word, evidence] of surveyWords(sources, understood, round < ROUNDS ? LEAST_USES : 1)) {
      const ranked = settled.has(word) ? [] : rank(word, evidence, sources);
      if (ranked.length > 0) readings.set(word, ranked);
    }
  }
  return readings;
}

export function understoodWords(
  readings: ReadonlyMap<string, Reading[]>,
  settled: ReadonlyMap<string, string>,
): Map<string, string> {
  const understood = new Map(settled);
  for (const [word, ranked] of readings) {
    const applied = appliedReading(ranked);
    if (applied) understood.set(word, applied.target);
  }
  return understood;
}

function isName({ nameUses, casedUses, places }: DomainWord): boolean {
  return nameUses > MOST_NAME_SHARE * casedUses && 4 * casedUses >= places.length;
}

function isSuspect(word: DomainWord, { general }: Sources): boolean {
  const { key, places, cutUses } = word;
  if (!/\p{L}.*\p{L}/u.test(key) || hasDigit(key) || key.endsWith("'")) return false;
  if (places.length <= cutUses || isName(word)) return false;
  if (!general.isListed(key)) return true;
  return (
    key.length >= SHORTEST_LISTED && places.length >= LEAST_USES && general.count(key) <= COMMONEST_SUSPECT
  );
}

/** A softmax over the targets, each by its best evidence, and over keeping the word, which scores 0. */
function rank(word: string, evidence: readonly Evidence[], { general }: Sources): Reading[] {
  const odds = new Map<string, number>();
  for (const { target, features } of evidence) {
    odds.set(target, Math.max(odds.get(target) ?? 0, Math.exp(scoreOf(features))));
  }
  const total = [...odds.values()].reduce((sum, each) => sum + each, 1);
  const isCommon = general.isListed(word) && general.cleanCount(word) > COMMONEST_CHANGED;
  const ceiling = isCommon || general.isName(word) ? REVIEW_ONLY : 1;
  return [...odds]
    .map(([target, each]) => readingOf(word, target, (ceiling * each) / total))
    .filter(({ confidence }) => confidence >= LEAST_CONFIDENCE)
    .sort(byConfidence)
    .slice(0, MOST_READINGS);
}
