import { buildWordTrie, type TrieWord } from "../channel/word-trie.js";
import type { PackedTables } from "../decode/tables.js";
import { toCost } from "../model/cost.js";
import { type EditKind, KIND_INDEX } from "../model/edit-kind.js";
import {
  ArcFlag,
  EVIDENCE,
  Evidence,
  FACTS,
  Fact,
  RARITY_PER_NAT,
  SCORE_PER_NAT,
  toByte,
  WordFlag,
} from "../model/facts.js";
import { type Arc, type Entries, type Entry, Lexicon, packLexicon } from "../model/lexicon.js";
import { packScorer, Scorer, type ScorerParts } from "../rank/scorer.js";
import { TOKENIZER_VERSION } from "../text/tokenizer.js";
import { FIRST_WORD, FIXED_KEYS } from "./corpus/corpus.js";

/** A model's tables while they can still change. The language model numbers words as `entries` does. */
export interface Draft {
  entries: Entries;
  scorer: ScorerParts;
  lm: Uint8Array;
  channel: Uint8Array;
}

export const NOTHING: Uint8Array = new Uint8Array(0);
/** The rarity of a word that no text had. */
const UNHEARD_OF = toByte(19 * RARITY_PER_NAT);

export function newEntries(): Entries {
  const entries: Entries = new Map();
  for (const key of FIXED_KEYS) entryOf(entries, key);
  return entries;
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
export function addArc(entries: Entries, source: string, target: string, kind: EditKind, prior = 0): Arc {
  const words = source.split(" ");
  if (words.length > 1) entryOf(entries, words[0]).facts[Fact.Flags] |= WordFlag.OpensMerge;
  for (let length = 2; length < words.length; length++) entryOf(entries, words.slice(0, length).join(" "));
  for (const word of [target, ...target.split(" ")]) entryOf(entries, word);
  const arc = { target, evidence: new Array(EVIDENCE).fill(0) };
  arc.evidence[Evidence.Flags] = ArcFlag.Live;
  arc.evidence[Evidence.Kind] = KIND_INDEX[kind];
  arc.evidence[Evidence.Prior] = toByte(prior * SCORE_PER_NAT);
  entryOf(entries, source).arcs.push(arc);
  return arc;
}

export function setFlag(arc: Arc, flag: ArcFlag, on: boolean): void {
  arc.evidence[Evidence.Flags] = on
    ? arc.evidence[Evidence.Flags] | flag
    : arc.evidence[Evidence.Flags] & ~flag;
}

export function hasFlag(arc: Arc, flag: ArcFlag): boolean {
  return (arc.evidence[Evidence.Flags] & flag) !== 0;
}

/** Makes `usual`, if there is one, the entry's only usual arc, and puts the arcs in the decoder's order. */
export function orderArcs(entry: Entry, usual: Arc | undefined): void {
  for (const arc of entry.arcs) setFlag(arc, ArcFlag.Usual, arc === usual && hasFlag(arc, ArcFlag.Live));
  const rank = (arc: Arc): number => arc.evidence[Evidence.Flags] & (ArcFlag.Live | ArcFlag.Usual);
  entry.arcs.sort((a, b) => rank(b) - rank(a) || b.evidence[Evidence.Prior] - a.evidence[Evidence.Prior]);
}

export function isTarget(entry: Entry): boolean {
  return (entry.facts[Fact.Flags] & WordFlag.Target) !== 0;
}

export function trieOf(entries: Entries): Uint8Array {
  const words: TrieWord[] = [];
  let id = 0;
  for (const [word, entry] of entries) {
    if (id >= FIRST_WORD && isTarget(entry))
      words.push({ word, id, prior: toCost(entry.facts[Fact.Rarity] / RARITY_PER_NAT) });
    id++;
  }
  return buildWordTrie(words);
}

export function packDraft({ entries, scorer, lm, channel }: Draft): PackedTables {
  const trie = channel.length > 0 ? trieOf(entries) : NOTHING;
  return {
    lexicon: packLexicon(entries),
    scorer: packScorer(scorer),
    lm,
    channel,
    trie,
    tokenizer: TOKENIZER_VERSION,
  };
}

export function unpackDraft({ lexicon, scorer, lm, channel }: PackedTables): Draft {
  return { entries: new Lexicon(lexicon).entries(), scorer: new Scorer(scorer).parts(), lm, channel };
}
