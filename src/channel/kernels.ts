import { type BackendName, selectKernels } from "../backend.js";
import { LonghandError } from "../errors.js";
import { Channel } from "./channel.js";
import { DropSearch } from "./drop-search.js";
import { Drops } from "./drops.js";
import type { FoundWord, SearchOptions } from "./shortlist.js";
import { WordSearch } from "./word-search.js";
import { WordTrie } from "./word-trie.js";

/** Word w's results lie in [offsets[w], offsets[w + 1]) of `ids` and `costs`, best first. */
export interface SearchResults {
  readonly offsets: Uint32Array;
  readonly ids: Uint32Array;
  readonly costs: Int32Array;
}

/** `channel` is from learnChannel, and `trie` from buildWordTrie. */
export interface ChannelKernels {
  searchWords(
    channel: Uint8Array,
    trie: Uint8Array,
    words: readonly string[],
    options: SearchOptions & { readonly threads: number },
  ): SearchResults;
  /** The same for words with letters left out. `drops` is from learnDrops. */
  searchDropped: ChannelKernels["searchWords"];
  /** The cost of each noisy word given the canonical word at the same index. */
  channelCosts(channel: Uint8Array, noisy: readonly string[], canonical: readonly string[]): Int32Array;
}

function toResults(lists: readonly FoundWord[][]): SearchResults {
  const offsets = new Uint32Array(lists.length + 1);
  for (const [index, list] of lists.entries()) offsets[index + 1] = offsets[index] + list.length;
  const found = lists.flat();
  return {
    offsets,
    ids: Uint32Array.from(found, ({ id }) => id),
    costs: Int32Array.from(found, ({ cost }) => cost),
  };
}

const reference: ChannelKernels = {
  searchWords(channel, trie, words, options) {
    const search = new WordSearch(new Channel(channel), new WordTrie(trie));
    return toResults(words.map((word) => search.find(word, options)));
  },

  searchDropped(drops, trie, words, options) {
    const search = new DropSearch(new Drops(drops), new WordTrie(trie));
    return toResults(words.map((word) => search.find(word, options)));
  },

  channelCosts(bytes, noisy, canonical) {
    if (noisy.length !== canonical.length) {
      throw new LonghandError("USAGE", "expected a canonical word for each noisy word");
    }
    const channel = new Channel(bytes);
    return Int32Array.from(noisy, (word, index) => channel.cost(word, canonical[index]));
  },
};

export function channelKernels(backend: BackendName): ChannelKernels {
  return selectKernels(reference, backend);
}
