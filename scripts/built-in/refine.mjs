// Turns the model that raw text alone gives into the built-in one.

import "../../dist/node/host.js";
import { toMargin } from "../../dist/decode/margin.js";
import { normalizeProbabilities } from "../../dist/lm/ngrams.js";
import { packLanguageModel } from "../../dist/lm/pack.js";
import { pruneNgrams } from "../../dist/lm/prune.js";
import { unpackNgrams } from "../../dist/lm/unpack.js";
import { KIND_INDEX, kindOf } from "../../dist/model/edit-kind.js";
import {
  ArcFlag,
  Evidence,
  Fact,
  fromCountByte,
  Listing,
  RARITY_PER_NAT,
  SCORE_PER_NAT,
  WordFlag,
} from "../../dist/model/facts.js";
import { readLines } from "../../dist/node/files/read-lines.js";
import { readGold } from "../../dist/node/read-gold.js";
import { Setting } from "../../dist/rank/scorer.js";
import { ENGLISH } from "../../dist/text/language.js";
import { entryOf, orderArcs, setFlag } from "../../dist/train/draft.js";
import { alignGold } from "../../dist/train/labels.js";
import { priorOf } from "../../dist/train/mining/prior.js";
import { pruneArcs } from "../../dist/train/prune.js";
import { supervise } from "../../dist/train/supervise.js";
import { drillsFrom } from "./drills.mjs";
import { isBanned, isSlur, isSpared, regionalSpellings } from "./policy.mjs";

const MAX_NGRAMS = 1_900_000;
const MIN_CONFIDENCE = 0.6;
/** An acronym is kept if the corpus is this sure of it, in nats; the dictionary's agreement adds to that. */
const ACRONYM = { sure: 3, agreement: 5, alone: 3.5 };
/** With no dictionary to vouch for it, an acronym must be this common in informal lines; more so if short. */
const CHAT = { uses: 50, informality: 12, shortInformality: 24, shouted: 40 };

/** An acronym mostly written in capitals, in formal lines, is a term. */
const TERM_SHOUTED = 45;

/** The log-odds of a kept acronym. Two letters with a capital may well be a name. */
const SETTLED = { long: 4.75, short: 3.25 };

const isAcronym = (arc) => arc.evidence[Evidence.Kind] === KIND_INDEX.acronym;
const holdsBanned = (text) => text.split(" ").some(isBanned);

function applyPolicy(entries) {
  for (const word of regionalSpellings) entryOf(entries, word).facts[Fact.Listing] = Listing.Word;
  const regional = new Set(regionalSpellings);
  const stays = (word) => isSpared(word) || isSlur(word) || regional.has(word);
  for (const [word, entry] of entries) {
    if (isBanned(word))
      entry.facts[Fact.Flags] = (entry.facts[Fact.Flags] & ~WordFlag.Target) | WordFlag.Banned;
    // The gold has too few merges to rank them by.
    for (const arc of entry.arcs) setFlag(arc, ArcFlag.Unranked, word.includes(" "));
    // Where the likeliest reading is a slur, the next likeliest is simply wrong.
    const best = entry.arcs[0];
    entry.arcs =
      stays(word) || (best && holdsBanned(best.target))
        ? []
        : entry.arcs.filter((arc) => !holdsBanned(arc.target));
  }
  return stays;
}

async function readAcronyms(path) {
  const known = new Map();
  for await (const lines of readLines(path)) {
    for (const line of lines) {
      const [acronym, phrase = ""] = line.toLowerCase().split("\t");
      // Brackets hold glosses and optional words, and braces hold alternatives.
      const plain = phrase
        .replace(/\(.*?\)|\[.*?]/g, "")
        .replace(/\s+/g, " ")
        .trim();
      const [braces = "", choices = ""] = /\{(.*?)}/.exec(plain) ?? [];
      const readings = choices
        .split(",")
        .map((choice) => plain.replace(braces, choice).replace(/[,?!]/g, ""));
      known.set(acronym, [...(known.get(acronym) ?? []), ...readings]);
    }
  }
  return known;
}

function isSure(word, { facts }, arc, readings) {
  const informality = facts[Fact.Informality];
  if (readings.includes(arc.target)) {
    // Two letters have too many readings, and a formal setting makes a term of an acronym.
    if (informality < CHAT.informality / 2 && facts[Fact.Shouted] > TERM_SHOUTED) return false;
    if (word.length === 2 && (readings.length > 1 || informality < CHAT.informality)) return false;
    return (
      priorOf(arc) + (informality >= CHAT.informality / 2 ? ACRONYM.agreement : ACRONYM.agreement / 2) >=
      ACRONYM.sure
    );
  }
  const isChat =
    informality >= (word.length > 2 ? CHAT.informality : CHAT.shortInformality) &&
    facts[Fact.Shouted] < CHAT.shouted;
  return isChat && fromCountByte(facts[Fact.Count]) >= CHAT.uses && priorOf(arc) >= ACRONYM.alone;
}

/** The gold leaves acronyms alone, so they are judged apart: by the corpus, and by a dictionary. */
function settleAcronyms(entries, dictionary) {
  const settled = new Set();
  for (const [word, entry] of entries) {
    const best = entry.arcs
      .filter(isAcronym)
      .find((arc) => isSure(word, entry, arc, dictionary.get(word) ?? []));
    if (best) {
      best.evidence[Evidence.Prior] = (word.length > 2 ? SETTLED.long : SETTLED.short) * SCORE_PER_NAT;
      setFlag(best, ArcFlag.Unranked, true);
      entry.arcs = [best];
      settled.add(word);
    } else entry.arcs = entry.arcs.filter((arc) => !isAcronym(arc));
    orderArcs(
      entry,
      settled.has(word) ? best : entry.arcs.find((arc) => arc.evidence[Evidence.Flags] & ArcFlag.Usual),
    );
  }
  return settled;
}

function shrink(lm, entries) {
  const occurrences = Float64Array.from(
    entries.values(),
    ({ facts }) => 1e8 * Math.exp(-facts[Fact.Rarity] / RARITY_PER_NAT),
  );
  const ngrams = normalizeProbabilities(unpackNgrams(lm));
  return packLanguageModel(pruneNgrams(ngrams, MAX_NGRAMS, occurrences.subarray(0, ngrams.vocabularySize)), {
    quantize: true,
  });
}

export async function refine(base, sources, machine) {
  const { entries } = base;
  const stays = applyPolicy(entries);
  const acronyms = settleAcronyms(entries, await readAcronyms(sources.acronyms));
  const teaches = ({ source, target }) =>
    !stays(source) &&
    !acronyms.has(source) &&
    !holdsBanned(target) &&
    (source === target || kindOf(source, target, ENGLISH) !== "acronym");
  const gold = (await readGold(sources.gold))
    .map(alignGold)
    .map((sentence) => ({ ...sentence, labels: sentence.labels.filter(teaches) }));
  const drills = await drillsFrom(sources.clean, entries, gold);
  const draft = supervise(
    { ...base, lm: shrink(base.lm, entries) },
    { gold, drills, language: ENGLISH, machine, seed: 1 },
    () => {},
  );
  draft.scorer.settings[Setting.MinMargin] = toMargin(MIN_CONFIDENCE);
  pruneArcs(draft);
  return draft;
}
