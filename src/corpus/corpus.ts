import type { BackendName } from "../backend/backend.js";
import { RESERVED_WORDS, type TokenBlocks, UNKNOWN } from "../core/word-ids.js";
import { CLASS_KEYS, isWordLike, LetterCase, type Token, TokenClass } from "../text/token.js";
import { tokenize } from "../text/tokenizer.js";
import { renumberBlocks } from "./blocks.js";
import { TokenStore } from "./token-store.js";

/** Every corpus numbers these first, so ids from here on are words. */
export const FIXED_KEYS: readonly string[] = [...RESERVED_WORDS, ...CLASS_KEYS];
export const FIRST_WORD = FIXED_KEYS.length;

/** Word types past the first this many are read as unknown. */
const MAX_TYPES = 8_000_000;
/** The commonest this many are kept. */
const MAX_WORDS = 1_000_000;

/** A line this long, with under this share of listed words, is taken for another language. */
const FOREIGN = { words: 6, listedShare: 1 / 3 };

export interface WordUsage {
  noisy: number;
  clean: number;
  /** Uses in mid-sentence in lines whose case tells something, and how they were written. */
  cased: number;
  capitalised: number;
  shouted: number;
}

export interface Corpus {
  /** FIXED_KEYS, then the words by falling frequency. */
  words: string[];
  ids: Map<string, number>;
  usage: WordUsage[];
  noisy: TokenBlocks;
  clean: TokenBlocks;
  /** Words in each, punctuation and the like aside. */
  noisyWords: number;
  cleanWords: number;
  close(): void;
}

export type Texts = AsyncIterable<readonly string[]> | Iterable<readonly string[]>;

export interface CorpusOptions {
  /** Rarer words are read as unknown, unless they are listed. */
  minCount: number;
  memoryBytes: number;
  backend: BackendName;
  /** Without a word list, no line is dropped as foreign. */
  listed?: { has(word: string): boolean };
}

export const newUsage = (): WordUsage => ({ noisy: 0, clean: 0, cased: 0, capitalised: 0, shouted: 0 });

class Census {
  readonly ids = new Map<string, number>(FIXED_KEYS.map((key, id) => [key, id]));
  readonly usage: WordUsage[] = FIXED_KEYS.map(newUsage);
  readonly isListed: boolean[] = FIXED_KEYS.map(() => false);
  readonly totals = { noisy: 0, clean: 0 };

  constructor(private readonly listed: CorpusOptions["listed"]) {}

  async read(texts: Texts, side: "noisy" | "clean", store: TokenStore): Promise<void> {
    for await (const batch of texts) {
      for (const text of batch) {
        const tokens = tokenize(text.normalize());
        const ids = tokens.map((token) => this.idOf(token.key));
        let words = 0;
        let listed = 0;
        for (const id of ids) {
          this.usage[id][side]++;
          if (id >= FIRST_WORD) words++;
          if (this.isListed[id]) listed++;
        }
        this.totals[side] += words;
        this.countCase(tokens, ids, words);
        const foreign = this.listed && words >= FOREIGN.words && listed < words * FOREIGN.listedShare;
        if (words > 0 && !foreign) store.add(ids);
      }
    }
  }

  /** A line with no capitals, or with one on most words, says nothing about which words are names. */
  private countCase(tokens: readonly Token[], ids: readonly number[], words: number): void {
    let capitals = 0;
    for (const token of tokens) if (token.case !== LetterCase.Lower) capitals++;
    if (capitals === 0 || capitals > 0.6 * words) return;
    let opening = true;
    tokens.forEach((token, index) => {
      if (token.class === TokenClass.Stop) opening = true;
      if (!isWordLike(token)) return;
      if (!opening) {
        const usage = this.usage[ids[index]];
        usage.cased++;
        if (token.case === LetterCase.Upper) usage.shouted++;
        else if (token.case !== LetterCase.Lower) usage.capitalised++;
      }
      opening = false;
    });
  }

  private idOf(key: string): number {
    const known = this.ids.get(key);
    if (known !== undefined) return known;
    if (this.ids.size >= MAX_TYPES) return UNKNOWN;
    // A slice would keep alive the whole chunk of the file that it was cut from.
    this.ids.set(Buffer.from(key, "utf16le").toString("utf16le"), this.usage.length);
    this.isListed.push(this.listed?.has(key) ?? false);
    return this.usage.push(newUsage()) - 1;
  }
}

/** Reads both kinds of text once, as word ids over one vocabulary. */
export async function readCorpus(
  noisyTexts: Texts,
  cleanTexts: Texts,
  options: CorpusOptions,
): Promise<Corpus> {
  const census = new Census(options.listed);
  const noisy = new TokenStore(options.memoryBytes * 0.75);
  const clean = new TokenStore(options.memoryBytes * 0.25);
  await census.read(noisyTexts, "noisy", noisy);
  await census.read(cleanTexts, "clean", clean);

  const total = (id: number): number => census.usage[id].noisy + census.usage[id].clean;
  const keys = [...census.ids.keys()];
  const common = [...keys.keys()]
    .filter(
      (id) =>
        id >= FIRST_WORD && (total(id) >= options.minCount || census.isListed[id] || /^\d$/.test(keys[id])),
    )
    .sort((a, b) => total(b) - total(a) || a - b);
  const order = [...FIXED_KEYS.keys(), ...common.slice(0, MAX_WORDS)];
  const newIdOf = new Uint32Array(keys.length);
  order.forEach((id, newId) => {
    newIdOf[id] = newId;
  });
  const words = order.map((id) => keys[id]);
  return {
    words,
    ids: new Map(words.map((word, id) => [word, id])),
    usage: order.map((id) => census.usage[id]),
    noisy: renumberBlocks(noisy, newIdOf),
    clean: renumberBlocks(clean, newIdOf),
    noisyWords: census.totals.noisy,
    cleanWords: census.totals.clean,
    close: closerOf([noisy, clean]),
  };
}

// Made apart from readCorpus, whose scope holds the census of every rare word.
function closerOf(stores: readonly TokenStore[]): () => void {
  return () => {
    for (const store of stores) store.close();
  };
}
