import type { PackedTables } from "../candidates/tables.js";
import { buildWordTrie, type TrieWord } from "../channel/build-word-trie.js";
import { toCost } from "../model/cost.js";
import { type EditKind, KIND_INDEX } from "../model/edit-kind.js";
import {
  ArcFlag,
  blankEvidence,
  Evidence,
  FACTS,
  Fact,
  NO_PRIOR,
  RARITY_PER_NAT,
  SCORE_PER_NAT,
  toByte,
  WordFlag,
} from "../model/facts.js";
import { type Arc, type Entries, type Entry, packLexicon } from "../model/lexicon.js";
import { packSettings, type SettingsParts } from "../model/settings.js";
import { packTrees, type Tree } from "../rank/trees.js";
import { FIRST_WORD, FIXED_KEYS } from "./corpus/corpus.js";

/** A model's tables while they can still change. The language model and the network number words as `entries` does. */
export interface Draft {
  entries: Entries;
  settings: SettingsParts;
  trees: Tree[];
  /** The slots of a Hearsay. */
  hearsay?: Uint32Array;
  /** How many listed words were left out of `entries` to save time. */
  omitted?: number;
  // Each of these is packed, or NOTHING.
  lm: Uint8Array;
  spelling: Uint8Array;
  network: Uint8Array;
  channel: Uint8Array;
  drops: Uint8Array;
}

export const NOTHING: Uint8Array = new Uint8Array(0);
/** The rarity of a word that no text had. */
const UNHEARD_OF = toByte(19 * RARITY_PER_NAT);

export function newDraft(entries: Entries, settings: SettingsParts, tables: Partial<Draft> = {}): Draft {
  const none = { lm: NOTHING, spelling: NOTHING, network: NOTHING, channel: NOTHING, drops: NOTHING };
  return { ...none, trees: [], ...tables, entries, settings };
}

export function newEntries(): Entries {
  const entries: Entries = new Map();
  for (const key of FIXED_KEYS) entryOf(entries, key);
  return entries;
}

export function copyEntries(entries: Entries): Entries {
  const copy: Entries = new Map();
  for (const [word, { facts, arcs }] of entries) {
    copy.set(word, {
      facts: facts.slice(),
      arcs: arcs.map(({ target, evidence }) => ({ target, evidence: evidence.slice() })),
    });
  }
  return copy;
}

export function idsOf(entries: Entries): Map<string, number> {
  const ids = new Map<string, number>();
  for (const word of entries.keys()) ids.set(word, ids.size);
  return ids;
}

/** The word's entry, made if it has none. */
export function entryOf(entries: Entries, word: string): Entry {
  let entry = entries.get(word);
  if (entry === undefined) {
    entry = { facts: new Array(FACTS).fill(0), arcs: [] };
    entry.facts[Fact.Rarity] = UNHEARD_OF;
    entries.set(word, entry);
  }
  return entry;
}

/** Adds a live arc, and the entries that the decoder needs to reach it and to read its target. */
export function addArc(
  entries: Entries,
  source: string,
  target: string,
  kind: EditKind,
  prior?: number,
): Arc {
  const words = source.split(" ");
  if (words.length > 1) entryOf(entries, words[0]).facts[Fact.Flags] |= WordFlag.OpensMerge;
  for (let length = 2; length < words.length; length++) entryOf(entries, words.slice(0, length).join(" "));
  for (const word of [target, ...target.split(" ")]) entryOf(entries, word);
  const arc = { target, evidence: blankEvidence(KIND_INDEX[kind]) };
  if (prior !== undefined) setPrior(arc, prior);
  entryOf(entries, source).arcs.push(arc);
  return arc;
}

export function setPrior(arc: Arc, nats: number): void {
  arc.evidence[Evidence.Prior] = Math.max(NO_PRIOR + 1, toByte(nats * SCORE_PER_NAT));
}

/** The log-odds against keeping that raw text gave, in nats. */
export function priorOf(arc: Arc | undefined): number {
  const prior = arc?.evidence[Evidence.Prior] ?? NO_PRIOR;
  return prior === NO_PRIOR ? Number.NEGATIVE_INFINITY : prior / SCORE_PER_NAT;
}

export function rarityOf({ facts }: Entry): number {
  return facts[Fact.Rarity] / RARITY_PER_NAT;
}

export function setRarity({ facts }: Entry, nats: number): void {
  facts[Fact.Rarity] = toByte(nats * RARITY_PER_NAT);
}

export function isKind(arc: Arc, kind: EditKind): boolean {
  return arc.evidence[Evidence.Kind] === KIND_INDEX[kind];
}

export function setFlag(arc: Arc, flag: ArcFlag, on: boolean): void {
  arc.evidence[Evidence.Flags] = on
    ? arc.evidence[Evidence.Flags] | flag
    : arc.evidence[Evidence.Flags] & ~flag;
}

export function hasFlag(arc: Arc, flag: ArcFlag): boolean {
  return (arc.evidence[Evidence.Flags] & flag) !== 0;
}

export function hasWordFlag(entry: Entry | undefined, flag: WordFlag): boolean {
  return ((entry?.facts[Fact.Flags] ?? 0) & flag) !== 0;
}

export function usualArc({ arcs }: Entry): Arc | undefined {
  return arcs.find((arc) => hasFlag(arc, ArcFlag.Usual));
}

/** Makes `usual`, if there is one, the entry's only usual arc, and puts the arcs in the decoder's order. */
export function orderArcs(entry: Entry, usual: Arc | undefined): void {
  for (const arc of entry.arcs) setFlag(arc, ArcFlag.Usual, arc === usual && hasFlag(arc, ArcFlag.Live));
  const rank = (arc: Arc): number => arc.evidence[Evidence.Flags] & (ArcFlag.Live | ArcFlag.Usual);
  entry.arcs.sort((a, b) => rank(b) - rank(a) || b.evidence[Evidence.Prior] - a.evidence[Evidence.Prior]);
}

export function isTarget(entry: Entry | undefined): boolean {
  return hasWordFlag(entry, WordFlag.Target);
}

export function isBanned(entries: Entries, target: string): boolean {
  return target.split(" ").some((word) => hasWordFlag(entries.get(word), WordFlag.Banned));
}

/**
 * Deletes the phrases that neither have an arc nor are reached by one. Later ids change, so no table may
 * number a word that was added after a phrase.
 */
export function dropUnusedPhrases(entries: Entries): void {
  const used = new Set<string>();
  for (const [source, { arcs }] of entries) {
    for (const { target } of arcs) used.add(target);
    const words = arcs.length > 0 ? source.split(" ") : [];
    for (let length = 2; length <= words.length; length++) used.add(words.slice(0, length).join(" "));
  }
  for (const word of entries.keys()) if (word.includes(" ") && !used.has(word)) entries.delete(word);
}

export function trieOf(entries: Entries): Uint8Array {
  const words: TrieWord[] = [];
  let id = 0;
  for (const [word, entry] of entries) {
    if (id >= FIRST_WORD && isTarget(entry)) words.push({ word, id, prior: toCost(rarityOf(entry)) });
    id++;
  }
  return buildWordTrie(words);
}

export function packDraft({ entries, settings, trees, hearsay, omitted: _, ...packed }: Draft): PackedTables {
  return {
    ...packed,
    lexicon: packLexicon(entries, hearsay),
    settings: packSettings(settings),
    trees: trees.length > 0 ? packTrees(trees) : NOTHING,
    trie: packed.channel.length > 0 ? trieOf(entries) : NOTHING,
  };
}
