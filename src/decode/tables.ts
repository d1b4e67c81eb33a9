import { Channel } from "../channel/channel.js";
import { WordSearch } from "../channel/word-search.js";
import { WordTrie } from "../channel/word-trie.js";
import { LanguageModel } from "../lm/language-model.js";
import { Lexicon } from "../model/lexicon.js";
import { Scorer } from "../rank/scorer.js";

/** What decoding reads of a model. All but the lexicon and the scorer may be empty. */
export interface PackedTables {
  lexicon: Uint8Array;
  scorer: Uint8Array;
  lm: Uint8Array;
  channel: Uint8Array;
  trie: Uint8Array;
  /** The version of the tokenizer that the model was trained with. */
  tokenizer: number;
}

export interface Tables {
  lexicon: Lexicon;
  scorer: Scorer;
  lm: LanguageModel | undefined;
  search: WordSearch | undefined;
  tokenizer: number;
}

export function openTables(packed: PackedTables): Tables {
  return {
    lexicon: new Lexicon(packed.lexicon),
    scorer: new Scorer(packed.scorer),
    lm: packed.lm.length > 0 ? new LanguageModel(packed.lm) : undefined,
    search:
      packed.trie.length > 0
        ? new WordSearch(new Channel(packed.channel), new WordTrie(packed.trie))
        : undefined,
    tokenizer: packed.tokenizer,
  };
}
