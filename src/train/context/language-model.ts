import { LonghandError } from "../../errors.js";
import { estimateNgrams } from "../../lm/estimate.js";
import { LanguageModel } from "../../lm/language-model.js";
import { DEFAULT_EXAMPLES, trainNetwork } from "../../lm/network/train-network.js";
import { packLanguageModel } from "../../lm/pack.js";
import { perplexity } from "../../lm/perplexity.js";
import { renumberNgrams } from "../../lm/renumber.js";
import { toNats } from "../../model/cost.js";
import { RESERVED_WORDS, type TokenBlocks, UNKNOWN } from "../../model/word-ids.js";
import { fold } from "../../text/alphabet.js";
import { countWords, sampleBlocks, splitSentences } from "../corpus/blocks.js";
import { storableNgrams, type Witnesses } from "../corpus/privacy.js";
import { NOTHING } from "../draft.js";
import { planMemory } from "../memory.js";
import type { Inputs, Training } from "../training.js";

/** -ln(each word's share of the text). The words that it lacks share as many uses as those that it has once. */
export function raritiesOf(counts: Float64Array): Float64Array {
  const total = counts.reduce((sum, count) => sum + count, 1);
  const having = (uses: number): number => counts.reduce((sum, count) => sum + Number(count === uses), 1);
  const unheard = Math.min(0.5, having(1) / having(0));
  return counts.map((count) => Math.log(total / Math.max(count, unheard)));
}

export interface TrainedLanguageModel {
  /** Empty at order 0. */
  lm: Uint8Array;
  /** -ln(each word's frequency), by id. */
  rarity: Float64Array;
  perplexity?: number;
}

/** A language model that will be stored needs `witnesses`. */
interface Limits {
  maxNgrams?: number;
  witnesses?: Witnesses;
}

/** From this many tokens on, n-grams seen once or twice are dropped and costs take one byte. */
const LARGE_TEXT = 5_000_000;
/** One sentence in this many is held out to measure perplexity, if that leaves enough of them. */
const HELD_OUT = { oneIn: 200, minTokens: 100_000 };
/** On less text than this, the network knows nothing that the n-grams do not. */
const LEAST_NETWORK_TOKENS = 5_000_000;

const sumOf = (counts: Float64Array): number => counts.reduce((sum, count) => sum + count, 0);

async function importLanguageModel(
  { name, read }: NonNullable<Inputs["lm"]>,
  vocabulary: readonly string[],
): Promise<TrainedLanguageModel> {
  const ids = new Map(vocabulary.map((word, id) => [word, id]));
  const { words, ngrams } = await read();
  const newIdOf = Uint32Array.from(words, (word) => ids.get(fold(word.normalize())) ?? UNKNOWN);
  if (newIdOf.every((id) => id < RESERVED_WORDS.length))
    throw new LonghandError("DATA", `${name} has no word of the corpus or the word list`);
  const lm = packLanguageModel(renumberNgrams(ngrams, newIdOf, ids.size), { quantize: false });
  const model = new LanguageModel(lm);
  return { lm, rarity: Float64Array.from(ids.values(), (id) => toNats(model.unigramCost(id))) };
}

export function estimateLanguageModel(
  { settings, stage }: Training,
  text: TokenBlocks,
  vocabularySize: number,
  { maxNgrams = planMemory(settings).ngrams, witnesses }: Limits = {},
): TrainedLanguageModel {
  const { order, smoothing, threads, backend } = settings;
  const report = stage("language model");
  const counts = countWords(text, vocabularySize);
  const tokens = sumOf(counts);
  const rarity = raritiesOf(counts);
  if (order === 0 || tokens === 0) return { lm: NOTHING, rarity };
  const [seen, held] =
    tokens >= HELD_OUT.minTokens ? splitSentences(text, HELD_OUT.oneIn) : [text, undefined];
  const large = tokens >= LARGE_TEXT;
  const minCounts = large ? [1, 2, 3].slice(0, order) : undefined;
  const memoryBytes = planMemory(settings).ngramBytes;
  const options = { order, smoothing, vocabularySize, minCounts, maxNgrams, threads, memoryBytes };
  const ngrams = estimateNgrams(seen, options, backend, report);
  const quantize = large || settings.maxNgrams !== undefined;
  const lm = packLanguageModel(witnesses ? storableNgrams(ngrams, witnesses) : ngrams, { quantize });
  return { lm, rarity, perplexity: held && perplexity(new LanguageModel(lm), held) };
}

/** The caller's language model or one learnt from `text`, over the ids of `words`. */
export async function languageModelFor(
  training: Training,
  { lm }: Inputs,
  words: readonly string[],
  text: TokenBlocks,
  limits?: Limits,
): Promise<TrainedLanguageModel> {
  return lm ? importLanguageModel(lm, words) : estimateLanguageModel(training, text, words.length, limits);
}

/** The context network, or NOTHING if the text is too short or no language model is wanted. */
export function networkFor(
  { settings, stage }: Training,
  text: TokenBlocks,
  vocabularySize: number,
): Uint8Array {
  const { order, threads, seed, backend } = settings;
  const sample = sampleBlocks(text, planMemory(settings).networkTokens);
  const tokens = sumOf(countWords(sample, vocabularySize));
  const {
    networkExamples: examples = tokens < LEAST_NETWORK_TOKENS ? 0 : Math.min(tokens, DEFAULT_EXAMPLES),
  } = settings;
  if (order === 0 || tokens === 0 || examples === 0) return NOTHING;
  return trainNetwork(sample, { vocabularySize, examples, threads, seed }, backend, stage("context network"));
}
