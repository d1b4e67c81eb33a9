import { buildWordTrie } from "../../channel/build-word-trie.js";
import { channelKernels } from "../../channel/kernels.js";
import { toCost } from "../../model/cost.js";
import type { General } from "./general.js";

const DROPPED = { limit: 10, beam: toCost(12), maxCost: toCost(36), budget: 1500 };
const TYPOS = { limit: 6, beam: toCost(12), maxCost: toCost(30), budget: 1200 };
const MOST_COMPLETIONS = 8;

/** Words that shorthand may stand for, searched by each channel. */
export class Vocabulary {
  /** In alphabetical order, each with its rarity in nats. */
  private readonly words: (readonly [word: string, rarity: number])[];
  private readonly trie: Uint8Array;

  constructor(words: Iterable<readonly [word: string, rarity: number]>) {
    this.words = [...words].sort(([a], [b]) => (a < b ? -1 : 1));
    this.trie = buildWordTrie(this.words.map(([word, rarity], id) => ({ word, id, prior: toCost(rarity) })));
  }

  /** The longer words that start so, commonest first. */
  startingWith(prefix: string): string[] {
    const placeOf = (text: string): number => {
      let [low, high] = [0, this.words.length];
      while (low < high) {
        const middle = (low + high) >>> 1;
        if (this.words[middle][0] <= text) low = middle + 1;
        else high = middle;
      }
      return low;
    };
    return this.words
      .slice(placeOf(prefix), placeOf(`${prefix}\uffff`))
      .sort((a, b) => a[1] - b[1])
      .map(([word]) => word);
  }

  /** For each form, the likeliest words that it is the start of, some letters of, or a typo for. */
  search(forms: readonly string[], { draft, settings: { backend, threads } }: General): string[][] {
    const kernels = channelKernels(backend);
    const searches = [kernels.searchWords(draft.channel, this.trie, forms, { ...TYPOS, threads })];
    if (draft.drops.length > 0)
      searches.push(kernels.searchDropped(draft.drops, this.trie, forms, { ...DROPPED, threads }));
    return forms.map((form, index) => [
      ...this.startingWith(form).slice(0, MOST_COMPLETIONS),
      ...searches.flatMap(({ offsets, ids }) =>
        Array.from(ids.subarray(offsets[index], offsets[index + 1]), (id) => this.words[id][0]),
      ),
    ]);
  }
}
