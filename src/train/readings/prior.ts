import { EDIT_KINDS, KIND_INDEX } from "../../model/edit-kind.js";
import * as scale from "../../model/facts.js";
import { Evidence, Fact, fromCountByte, Listing, WordFlag } from "../../model/facts.js";
import type { Arc, Entries, Entry } from "../../model/lexicon.js";
import { entryOf, orderArcs, priorOf, rarityOf, setPrior } from "../draft.js";
import { strangenessAmong } from "./strangeness.js";

/*
 * What raw text says of a form, all its uses taken together: a few constants, in nats, that turn evidence into
 * the log-odds that it stands for a target. They were tuned on the training splits of English tweets.
 */

/** Arcs below this are dropped, and a word keeps at most so many. */
const KEPT = { prior: -6, arcs: 4 };
/** An arc is its word's usual reading if it is this far ahead of keeping and of its rivals. */
export const USUAL_LEAD = 0.5;
/** A word this much commoner in noisy text, in nats, is no target even if it is only often rewritten. */
const INFORMAL_NOISINESS = 1;
/** No acronym is surer than this, so that capitals can still mark a name. */
const SUREST_ACRONYM = 4;

interface Background {
  strangeness(word: string): number;
  hasCleanText: boolean;
}

const logCount = ({ facts }: Entry): number => Math.log1p(fromCountByte(facts[Fact.Count]));
const within = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value) / values.length;

function variantPrior(word: string, source: Entry, { target, evidence }: Arc, entries: Entries): number {
  const share = evidence[Evidence.Share];
  return (
    3.9 +
    4.8 * (evidence[Evidence.Cosine] / 100) -
    0.22 * (evidence[Evidence.Typo] / scale.CHANNEL_PER_NAT) +
    0.6 * Math.log((share + 3) / (103 - share)) -
    0.7 * rarityOf(entryOf(entries, target)) -
    0.34 * logCount(source) +
    0.67 * Math.min(word.length, 8) +
    0.47 * within(target.length - word.length, -2, 3) +
    Number(word[0] === target[0]) +
    1.5 * Number(target.replaceAll("'", "") === word && source.facts[Fact.Listing] !== Listing.Word) -
    2 * Number(target.includes(" ")) -
    1.6 * Number(source.facts[Fact.Listing] === Listing.Word) -
    1.5 * (source.facts[Fact.Capitalised] / 100)
  );
}

/** How far a word, whatever its phrase, seems an acronym. One that clean text uses too ("tv", "hmm") is a word. */
function acronymLook(word: string, source: Entry, { strangeness, hasCleanText }: Background): number {
  const { facts } = source;
  const isSound = /^(..?)\1+$/.test(word);
  const standardness = hasCleanText ? 3 * Math.max(0, 1.8 - facts[Fact.Noisiness] / scale.SCORE_PER_NAT) : 1;
  return (
    1.2 * Math.min(5, strangeness(word)) +
    0.45 * logCount(source) +
    1.5 * (facts[Fact.Informality] / scale.INFORMALITY_PER_NAT) +
    (word.length === 2 ? -4.4 : 0.8 * Math.min(word.length - 3, 2)) -
    3 * Number(word.at(-1) === word.at(-2)) -
    12 * Number(facts[Fact.Listing] === Listing.Word || isSound) -
    standardness
  );
}

/** A phrase of names is the long form of a name, and one of rare words is jargon: neither is written out. */
function phraseMerit({ target, evidence }: Arc, entries: Entries): number {
  const words = target.split(" ").map((part) => entryOf(entries, part));
  // One capitalised word ("I", "God") does not make a name.
  const capitalised = words
    .map(({ facts }) => facts[Fact.Capitalised])
    .sort((a, b) => b - a)
    .slice(1);
  const uses = logCount(entryOf(entries, target));
  const cosine = evidence[Evidence.Cosine] / 100;
  return (
    -15 +
    14 * cosine -
    20 * Math.max(0, 0.15 - cosine) +
    4 * Math.min(0.6, Math.exp(-evidence[Evidence.Typo] / scale.CHANNEL_PER_NAT)) +
    0.6 * uses -
    4 * Math.max(0, 2.7 - uses) -
    0.4 * Math.max(0, mean(capitalised) - 14) -
    0.5 * Math.max(0, mean(words.map(rarityOf)) - 8)
  );
}

/** A pair that is common ("in to") is often meant. */
function mergePrior(source: Entry, { evidence }: Arc): number {
  return 10 * (evidence[Evidence.Cosine] / 100) - 4.5 - 1.2 * Math.max(0, logCount(source) - 3.5);
}

function priorsOf(word: string, entry: Entry, entries: Entries, background: Background): number[] {
  const kinds = entry.arcs.map((arc) => EDIT_KINDS[arc.evidence[Evidence.Kind]]);
  const priors = entry.arcs.map((arc, index) => {
    if (kinds[index] === "merge") return mergePrior(entry, arc);
    if (kinds[index] !== "acronym") return variantPrior(word, entry, arc, entries);
    return acronymLook(word, entry, background) + phraseMerit(arc, entries);
  });
  // Some phrase always has the right initials, so a word that is a likely spelling is no acronym.
  const spelling = Math.max(0, ...priors.filter((_, index) => kinds[index] !== "acronym"));
  const acronym = Math.max(...priors.filter((_, index) => kinds[index] === "acronym"));
  const discount = Math.max(1.5 * spelling, acronym - SUREST_ACRONYM);
  return priors.map((prior, index) => (kinds[index] === "acronym" ? prior - discount : prior));
}

/** Sets every arc's prior and drops the hopeless. A word that is usually respelt is no longer a target. */
export function setPriors(entries: Entries, hasCleanText: boolean): void {
  const listed = [...entries].filter(([, { facts }]) => facts[Fact.Listing] !== Listing.None);
  const background = { strangeness: strangenessAmong(listed.map(([word]) => word)), hasCleanText };
  for (const [word, entry] of entries) {
    priorsOf(word, entry, entries, background).forEach((prior, index) => {
      setPrior(entry.arcs[index], prior);
    });
    orderArcs(entry, undefined);
    const isInformal = entry.facts[Fact.Noisiness] > INFORMAL_NOISINESS * scale.SCORE_PER_NAT;
    const respelling = entry.arcs.find((arc) => arc.evidence[Evidence.Kind] === KIND_INDEX.spelling);
    if (priorOf(respelling) > (isInformal ? -USUAL_LEAD : USUAL_LEAD))
      entry.facts[Fact.Flags] &= ~WordFlag.Target;
  }
  const isWritable = (word: string): boolean =>
    (entryOf(entries, word).facts[Fact.Flags] & WordFlag.Target) !== 0;
  for (const entry of entries.values()) {
    entry.arcs = entry.arcs
      .filter((arc) => priorOf(arc) >= KEPT.prior && arc.target.split(" ").every(isWritable))
      .slice(0, KEPT.arcs);
    const [best, rival] = entry.arcs;
    orderArcs(entry, priorOf(best) > Math.max(0, priorOf(rival)) + USUAL_LEAD ? best : undefined);
  }
}
