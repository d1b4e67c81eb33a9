import { Channel } from "../channel/channel.js";
import { DropSearch } from "../channel/drop-search.js";
import { Drops } from "../channel/drops.js";
import { WordSearch } from "../channel/word-search.js";
import { WordTrie } from "../channel/word-trie.js";
import { LanguageModel } from "../lm/language-model.js";
import { ContextNetwork } from "../lm/network/context-network.js";
import { SpellingModel } from "../lm/spelling-model.js";
import { Lexicon } from "../model/lexicon.js";
import { Settings } from "../model/settings.js";

/** The sections that decoding reads. All but the lexicon and the settings may be empty. */
export const TABLE_NAMES = [
  "lexicon",
  "settings",
  "lm",
  "spelling",
  "network",
  "channel",
  "drops",
  "trie",
  "trees",
] as const;

export interface PackedTables extends Record<(typeof TABLE_NAMES)[number], Uint8Array> {
  /** What a normalizer lays over the model, from `packLayer`. No file holds it. */
  layer?: Uint8Array;
}

/** All that is read before the ranker. */
export interface Tables {
  lexicon: Lexicon;
  settings: Settings;
  lm: LanguageModel | undefined;
  spelling: SpellingModel | undefined;
  network: ContextNetwork | undefined;
  typos: WordSearch | undefined;
  drops: DropSearch | undefined;
}

const open = <T>(type: new (bytes: Uint8Array) => T, bytes: Uint8Array): T | undefined =>
  bytes.length > 0 ? new type(bytes) : undefined;

export function openTables(packed: PackedTables): Tables {
  const trie = open(WordTrie, packed.trie);
  const drops = open(Drops, packed.drops);
  return {
    lexicon: new Lexicon(packed.lexicon),
    settings: new Settings(packed.settings),
    lm: open(LanguageModel, packed.lm),
    spelling: open(SpellingModel, packed.spelling),
    network: open(ContextNetwork, packed.network),
    typos: trie && new WordSearch(new Channel(packed.channel), trie),
    drops: trie && drops && new DropSearch(drops, trie),
  };
}
