import { LonghandError } from "../errors.js";
import { estimateNgrams } from "../lm/estimate.js";
import { LanguageModel } from "../lm/language-model.js";
import { packLanguageModel } from "../lm/pack.js";
import { perplexity } from "../lm/perplexity.js";
import { renumberNgrams } from "../lm/renumber.js";
import { toNats } from "../model/cost.js";
import { Fact, RARITY_PER_NAT } from "../model/facts.js";
import type { Entries } from "../model/lexicon.js";
import { RESERVED_WORDS, type TokenBlocks, UNKNOWN } from "../model/word-ids.js";
import { readArpa } from "../node/formats/read-arpa.js";
import type { Training } from "../node/train/job.js";
import { fold } from "../text/alphabet.js";
import { countWords, splitSentences } from "./corpus/blocks.js";
import { NOTHING } from "./draft.js";
import { raritiesOf } from "./mining/standard-text.js";
import { setFact } from "./mining/to-entries.js";

export interface TrainedLanguageModel {
  /** Empty at order 0. */
  lm: Uint8Array;
  /** -ln(each word's frequency), by id. */
  rarity: Float64Array;
  perplexity?: number;
}

/** From this many tokens on, n-grams seen once or twice are dropped and costs take one byte. */
const LARGE_TEXT = 5_000_000;
const MAX_NGRAMS = 12_000_000;
/** One sentence in this many is held out to measure perplexity, if that leaves enough of them. */
const HELD_OUT = { oneIn: 200, minTokens: 100_000 };

async function importLanguageModel(path: string, entries: Entries): Promise<TrainedLanguageModel> {
  const ids = new Map([...entries.keys()].map((word, id) => [word, id]));
  const { words, ngrams } = await readArpa(path);
  const newIdOf = Uint32Array.from(words, (word) => ids.get(fold(word.normalize())) ?? UNKNOWN);
  if (newIdOf.every((id) => id < RESERVED_WORDS.length))
    throw new LonghandError("DATA", `${path} has no word of the corpus or the word list`);
  const lm = packLanguageModel(renumberNgrams(ngrams, newIdOf, ids.size), { quantize: false });
  const model = new LanguageModel(lm);
  return { lm, rarity: Float64Array.from(ids.values(), (id) => toNats(model.unigramCost(id))) };
}

function estimate(
  { settings, stage }: Training,
  text: TokenBlocks,
  vocabularySize: number,
): TrainedLanguageModel {
  const { order, smoothing, threads, memory, backend } = settings;
  const report = stage("language model");
  const counts = countWords(text, vocabularySize);
  const tokens = counts.reduce((sum, count) => sum + count, 0);
  const rarity = raritiesOf(counts);
  if (order === 0 || tokens === 0) return { lm: NOTHING, rarity };
  const [seen, held] =
    tokens >= HELD_OUT.minTokens ? splitSentences(text, HELD_OUT.oneIn) : [text, undefined];
  const large = tokens >= LARGE_TEXT;
  const minCounts = large ? [1, 2, 3].slice(0, order) : undefined;
  const options = {
    order,
    smoothing,
    vocabularySize,
    minCounts,
    maxNgrams: MAX_NGRAMS,
    threads,
    memoryBytes: memory * 2 ** 19,
  };
  const lm = packLanguageModel(estimateNgrams(seen, options, backend, report), { quantize: large });
  return { lm, rarity, perplexity: held && perplexity(new LanguageModel(lm), held) };
}

/** The caller's language model or one learnt from `text`, over the entries' ids. Sets each entry's rarity. */
export async function languageModelFor(
  training: Training,
  entries: Entries,
  text: TokenBlocks,
): Promise<TrainedLanguageModel> {
  const { lm: path } = training.settings;
  const trained = path ? await importLanguageModel(path, entries) : estimate(training, text, entries.size);
  setFact(entries, Fact.Rarity, RARITY_PER_NAT, trained.rarity);
  return trained;
}
