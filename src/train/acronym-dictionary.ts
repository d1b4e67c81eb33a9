import { kindOf } from "../model/edit-kind.js";
import { Fact, fromCountByte, WordFlag } from "../model/facts.js";
import type { Arc, Entries, Entry } from "../model/lexicon.js";
import type { Language } from "../text/language.js";
import { hasWordFlag, isBanned, isKind, orderArcs, priorOf, setPrior, usualArc } from "./draft.js";
import type { Labelled } from "./labels.js";

/** An acronym is kept if the corpus is this sure of it, in nats; the dictionary's agreement adds to that. */
const ACRONYM = { sure: 3, agreement: 5, alone: 3.5 };
/** With no dictionary to vouch for it, an acronym must be this common in informal lines; more so if short. */
const CHAT = { uses: 50, informality: 12, shortInformality: 24, shouted: 40 };
/** An acronym mostly written in capitals, in formal lines, is a term. */
const TERM_SHOUTED = 45;
/** The log-odds of a kept acronym. Two letters may well be a name. */
const SETTLED = { long: 4.5, short: 3 };

function isSure(word: string, { facts }: Entry, arc: Arc, readings: readonly string[]): boolean {
  const informality = facts[Fact.Informality];
  if (readings.includes(arc.target)) {
    // Two letters have too many readings, and a formal setting makes a term of an acronym.
    const isFormal = informality < CHAT.informality / 2;
    if (isFormal && facts[Fact.Shouted] > TERM_SHOUTED) return false;
    if (word.length === 2 && (readings.length > 1 || informality < CHAT.informality)) return false;
    return priorOf(arc) + ACRONYM.agreement / (isFormal ? 2 : 1) >= ACRONYM.sure;
  }
  const isChat =
    informality >= (word.length > 2 ? CHAT.informality : CHAT.shortInformality) &&
    facts[Fact.Shouted] < CHAT.shouted;
  return isChat && fromCountByte(facts[Fact.Count]) >= CHAT.uses && priorOf(arc) >= ACRONYM.alone;
}

/** Keeps only the acronyms that the corpus and a dictionary, between them, are sure of. */
export function settleAcronyms(entries: Entries, dictionary: ReadonlyMap<string, readonly string[]>): void {
  for (const [word, entry] of entries) {
    const sure = entry.arcs.find(
      (arc) => isKind(arc, "acronym") && isSure(word, entry, arc, dictionary.get(word) ?? []),
    );
    if (sure) setPrior(sure, word.length > 2 ? SETTLED.long : SETTLED.short);
    entry.arcs = entry.arcs.filter(
      (arc) => arc === sure || !(isKind(arc, "acronym") || arc.target === sure?.target),
    );
    orderArcs(entry, sure ?? usualArc(entry));
  }
}

/**
 * Beside a dictionary, gold is not heard on acronyms, which its labellers may have been told to leave: those that
 * were settled are labelled with their phrases. Nor is it heard on what the policy spares or bans.
 */
export function overruleGold(entries: Entries, gold: readonly Labelled[], language: Language): Labelled[] {
  return gold.map(({ text, labels }) => ({
    text,
    labels: labels.flatMap((label) => {
      const { source, target } = label;
      const entry = entries.get(source);
      const usual = entry && usualArc(entry);
      if (hasWordFlag(entry, WordFlag.Spared) || isBanned(entries, target)) return [];
      if (usual && isKind(usual, "acronym")) return [{ ...label, target: usual.target }];
      return source !== target && kindOf(source, target, language) === "acronym" ? [] : [label];
    }),
  }));
}
