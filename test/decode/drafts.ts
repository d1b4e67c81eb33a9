import type { BackendName } from "../../src/backend.js";
import { type PackedTables, TABLE_NAMES } from "../../src/candidates/tables.js";
import { buildWordTrie } from "../../src/channel/build-word-trie.js";
import { Model, toSections } from "../../src/decode/model.js";
import { openDecoder } from "../../src/decode/open-decoder.js";
import type { DecodeSettings, Rewrite } from "../../src/decode/rewrite.js";
import { estimateNgrams } from "../../src/lm/estimate.js";
import { packLanguageModel } from "../../src/lm/pack.js";
import { toCost } from "../../src/model/cost.js";
import { type EditKind, KIND_INDEX } from "../../src/model/edit-kind.js";
import {
  blankEvidence,
  CHANNEL_PER_NAT,
  COST_PER_RARITY,
  Evidence,
  FACTS,
  Fact,
  RARITY_PER_NAT,
  WordFlag,
} from "../../src/model/facts.js";
import { type Arc, type Entries, type Entry, packLexicon } from "../../src/model/lexicon.js";
import { FORMAT_VERSION, type Sections } from "../../src/model/model-file.js";
import { packSettings, Setting, type SettingsParts } from "../../src/model/settings.js";
import { RESERVED_WORDS, SENTENCE_END, UNKNOWN } from "../../src/model/word-ids.js";
import { CLASS_KEYS } from "../../src/text/token.js";
import { TOKENIZER_VERSION } from "../../src/text/tokenizer.js";

/** A model made by hand, with no help from training. */
export interface Draft {
  entries: Entries;
  settings: SettingsParts;
  /** With a channel, the words that are targets can be searched for. */
  tables: Partial<Omit<PackedTables, "lexicon" | "settings" | "trie">>;
}

/** `odds` is in nats, and a multiple of a quarter. */
export type ArcRow = readonly [source: string, target: string, odds: number, kind?: EditKind];

/** Every word's, in nats. The only noise level takes as much off each process, so that odds can be above even. */
export const RARITY = 10;
const NOTHING = new Uint8Array(0);

export function entryOf({ entries }: Draft, word: string): Entry {
  let entry = entries.get(word);
  if (entry === undefined) {
    entry = { facts: new Array(FACTS).fill(0), arcs: [] };
    entry.facts[Fact.Rarity] = RARITY * RARITY_PER_NAT;
    entries.set(word, entry);
  }
  return entry;
}

/** With no language model, the log-odds of an arc from one word to another are `odds`. */
export function addArc(draft: Draft, [source, target, odds, kind = "spelling"]: ArcRow): Arc {
  const words = source.split(" ");
  if (words.length > 1) entryOf(draft, words[0]).facts[Fact.Flags] |= WordFlag.OpensMerge;
  for (let length = 2; length < words.length; length++) entryOf(draft, words.slice(0, length).join(" "));
  for (const word of [...words, target, ...target.split(" ")]) entryOf(draft, word);
  const arc = { target, evidence: blankEvidence(KIND_INDEX[kind]) };
  arc.evidence[Evidence.Habit] = (RARITY - odds) * CHANNEL_PER_NAT;
  entryOf(draft, source).arcs.push(arc);
  return arc;
}

/** A draft with one noise level, no other language and no pruning to speak of. */
export function draftOf(arcs: readonly ArcRow[]): Draft {
  const far = toCost(1000);
  const values = { [Setting.ForeignCost]: far, [Setting.Doubt]: far, [Setting.Close]: far };
  const levels = [[0, 0, -RARITY, -RARITY, -RARITY].map(toCost)];
  const draft: Draft = { entries: new Map(), settings: { values, levels, letters: "" }, tables: {} };
  for (const key of [...RESERVED_WORDS, ...CLASS_KEYS]) entryOf(draft, key);
  for (const arc of arcs) addArc(draft, arc);
  return draft;
}

export function idsOf({ entries }: Draft, words: readonly string[]): number[] {
  const known = [...entries.keys()];
  return words.map((word) => (entries.has(word) ? known.indexOf(word) : UNKNOWN));
}

export function languageModelOf(ids: readonly number[], order: number, vocabularySize: number): Uint8Array {
  const ngrams = estimateNgrams([Uint32Array.from(ids)], { order, vocabularySize }, "reference");
  return packLanguageModel(ngrams, { quantize: false });
}

export function addLanguageModel(draft: Draft, lines: readonly string[], order = 3): void {
  const sentences = lines.map((line) => line.split(" "));
  for (const word of sentences.flat()) entryOf(draft, word);
  const ids = sentences.flatMap((words) => [...idsOf(draft, words), SENTENCE_END]);
  draft.tables.lm = languageModelOf(ids, order, draft.entries.size);
}

function trieOf(entries: Entries): Uint8Array {
  return buildWordTrie(
    [...entries].flatMap(([word, { facts }], id) =>
      facts[Fact.Flags] & WordFlag.Target ? [{ word, id, prior: facts[Fact.Rarity] * COST_PER_RARITY }] : [],
    ),
  );
}

export function packDraft({ entries, settings, tables }: Draft): PackedTables {
  return {
    ...Object.fromEntries(TABLE_NAMES.map((name) => [name, NOTHING])),
    lexicon: packLexicon(entries),
    settings: packSettings(settings),
    trie: tables.channel ? trieOf(entries) : NOTHING,
    ...tables,
  } as PackedTables;
}

export function sectionsOf(draft: Draft): Sections {
  const tables = packDraft(draft);
  const info = {
    format: FORMAT_VERSION,
    tokenizer: TOKENIZER_VERSION,
    method: "auto",
    options: {},
    sources: {},
    sizes: {},
  };
  return toSections({ info, tables, overrides: new Map(), keep: [], choices: new Map(), vectors: undefined });
}

export const modelOf = (draft: Draft): Model => new Model("draft", sectionsOf(draft));

export const DEFAULTS: DecodeSettings = { skip: [], minConfidence: undefined };

export function decode(
  model: Model,
  backend: BackendName,
  texts: readonly string[],
  settings: Partial<DecodeSettings> = {},
): Rewrite[][] {
  const decoder = openDecoder(model, backend, 1);
  try {
    return texts.map((text) => decoder.decode(text, { ...DEFAULTS, ...settings }));
  } finally {
    decoder.close();
  }
}

export function applied(text: string, rewrites: readonly Rewrite[]): string {
  return rewrites.reduceRight(
    (rest, { start, end, target }) => rest.slice(0, start) + target + rest.slice(end),
    text,
  );
}

export const sigmoid = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));
export const arcOf = (draft: Draft, word: string, index = 0): Arc => entryOf(draft, word).arcs[index];

/** Ways to decode one text with a draft. `confidence` is that of the first rewrite, at no cut-off. */
export function decodingOn(backend: BackendName) {
  const rewrites = (draft: Draft, text: string, settings?: Partial<DecodeSettings>): Rewrite[] =>
    decode(modelOf(draft), backend, [text], settings)[0];
  return {
    rewrites,
    output: (draft: Draft, text: string, settings?: Partial<DecodeSettings>): string =>
      applied(text, rewrites(draft, text, settings)),
    confidence: (draft: Draft, text: string): number =>
      rewrites(draft, text, { minConfidence: 0 })[0].confidence,
  };
}
