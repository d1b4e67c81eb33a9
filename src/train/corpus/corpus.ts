import type { BackendName } from "../../backend.js";
import { RESERVED_WORDS, type TokenBlocks } from "../../model/word-ids.js";
import { ALPHABET } from "../../text/alphabet.js";
import { toBatch } from "../../text/batch.js";
import { compose } from "../../text/compose.js";
import { CLASS_KEYS } from "../../text/token.js";
import { renumberBlocks } from "./blocks.js";
import { TALLIES, Tally } from "./census.js";
import { corpusKernels } from "./kernels.js";
import { rowsOf, storable } from "./privacy.js";
import { TokenStore } from "./token-store.js";

/** Every corpus numbers these first, so ids from here on are words. */
export const FIXED_KEYS: readonly string[] = [...RESERVED_WORDS, ...CLASS_KEYS];
export const FIRST_WORD = FIXED_KEYS.length;

/** Word types past the first this many are read as unknown. Counting so many fits in the least memory. */
const MAX_TYPES = 8_000_000;
/** When room is short, a use of a word with a digit or a joiner counts for this much: most are codes. */
const CODE_WORTH = 0.25;
const DIGITS = [..."0123456789"];

/** See Tally. */
export interface WordUsage {
  noisy: number;
  clean: number;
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
  /** Words that were common enough, but past `maxWords`. */
  crowdedOut: number;
  /** Tokens of the noisy text that are left once foreign lines are dropped. */
  keptTokens: number;
  close(): void;
}

type Texts = AsyncIterable<readonly string[]> | Iterable<readonly string[]>;

export interface CorpusOptions {
  /** Rarer words are read as unknown, unless they are listed. */
  minCount: number;
  /** So are words that the clean text lacks and fewer distinct lines have, listed or not. */
  minRows?: number;
  /** The listed words are kept, and the commonest others up to this many in all. */
  maxWords?: number;
  memoryBytes: number;
  backend: BackendName;
  /** Without a word list, no line is dropped as foreign. */
  listed?: Iterable<string>;
}

/** The ids to keep, in their new order, and the words on each side. */
function chooseWords(
  tallies: Float64Array,
  wordOf: (id: number) => string,
  noisy: TokenBlocks,
  { minCount, minRows = 1, maxWords = Infinity }: CorpusOptions,
): { order: number[]; noisyWords: number; cleanWords: number; crowdedOut: number } {
  const total = (id: number): number =>
    tallies[id * TALLIES + Tally.Noisy] + tallies[id * TALLIES + Tally.Clean];
  const frequent: number[] = [];
  let [noisyWords, cleanWords] = [0, 0];
  for (let id = FIRST_WORD; id * TALLIES < tallies.length; id++) {
    if (total(id) >= (tallies[id * TALLIES + Tally.Listed] ? 1 : minCount)) frequent.push(id);
    noisyWords += tallies[id * TALLIES + Tally.Noisy];
    cleanWords += tallies[id * TALLIES + Tally.Clean];
  }
  const isOpen = (id: number): boolean => tallies[id * TALLIES + Tally.Clean] > 0;
  const personal = frequent.filter((id) => !isOpen(id) && total(id) >= minRows);
  const common = [
    ...frequent.filter(isOpen),
    ...storable(personal, (id) => [id], { corpus: rowsOf(noisy), clean: [], minRows }),
  ];
  const crowdedOut = Math.max(0, common.length - maxWords);
  if (crowdedOut > 0) {
    const worth = new Float64Array(tallies.length / TALLIES);
    for (const id of common) {
      const isListed = tallies[id * TALLIES + Tally.Listed] > 0;
      worth[id] = isListed ? 2 ** 50 : total(id) * (/^[\p{L}']+$/u.test(wordOf(id)) ? 1 : CODE_WORTH);
    }
    common.sort((a, b) => worth[b] - worth[a] || a - b).length = maxWords;
  }
  common.sort((a, b) => total(b) - total(a) || a - b);
  return { order: [...FIXED_KEYS.keys(), ...common], noisyWords, cleanWords, crowdedOut };
}

function usageOf(tallies: Float64Array, id: number): WordUsage {
  const [noisy, clean, cased, capitalised, shouted] = tallies.subarray(id * TALLIES, (id + 1) * TALLIES);
  return { noisy, clean, cased, capitalised, shouted };
}

/** Reads both kinds of text once, as word ids over one vocabulary. */
export async function readCorpus(
  noisyTexts: Texts,
  cleanTexts: Texts,
  options: CorpusOptions,
): Promise<Corpus> {
  const listed = options.listed ? [...options.listed, ...DIGITS] : [];
  const census = corpusKernels(options.backend).census(
    ALPHABET,
    toBatch(FIXED_KEYS),
    toBatch(listed),
    MAX_TYPES,
  );
  const noisy = new TokenStore(options.memoryBytes * 0.75);
  const clean = new TokenStore(options.memoryBytes * 0.25);
  const close = (): void => {
    noisy.close();
    clean.close();
  };
  try {
    for (const [texts, store] of [
      [noisyTexts, noisy],
      [cleanTexts, clean],
    ] as const) {
      for await (const lines of texts) store.add(census.read(toBatch(lines.map(compose)), store === clean));
    }
    const tallies = census.tallies();
    const { order, ...totals } = chooseWords(tallies, (id) => census.word(id), noisy, options);
    const newIdOf = new Uint32Array(tallies.length / TALLIES);
    for (const [newId, id] of order.entries()) newIdOf[id] = newId;
    const words = order.map((id) => census.word(id));
    return {
      ...totals,
      keptTokens: noisy.tokens,
      words,
      ids: new Map(words.map((word, id) => [word, id])),
      usage: order.map((id) => usageOf(tallies, id)),
      noisy: renumberBlocks(noisy, newIdOf),
      clean: renumberBlocks(clean, newIdOf),
      close,
    };
  } catch (error) {
    close();
    throw error;
  } finally {
    census.close();
  }
}
