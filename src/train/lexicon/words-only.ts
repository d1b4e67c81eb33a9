import { LonghandError } from "../../errors.js";
import { Fact, RARITY_PER_NAT } from "../../model/facts.js";
import type { Entries } from "../../model/lexicon.js";
import { languageModelFor, type TrainedLanguageModel } from "../context/language-model.js";
import { witnessesOf } from "../corpus/privacy.js";
import { readTrainingText } from "../corpus/read-text.js";
import { standardText, unlistedWords } from "../readings/standard-text.js";
import { describeWords, setFact } from "../readings/to-entries.js";
import type { Inputs, Training } from "../training.js";

export interface Words extends Omit<TrainedLanguageModel, "rarity"> {
  entries: Entries;
  /** Words of raw text read. */
  words: number;
}

/**
 * For a model that learns from pairs or gold: the standard words and a language model of whatever text there is,
 * with no vectors and no arcs. Every other word stays unseen, so the decoder asks the channel about it.
 */
export async function wordsOnly(training: Training, inputs: Inputs): Promise<Words> {
  const { list, pairs, gold } = inputs;
  if (pairs.length + gold.length === 0)
    throw new LonghandError("DATA", "there is nothing to learn from: no pair rewrites a word to another");
  const corpus = await readTrainingText(training, inputs, {
    minCount: Number.POSITIVE_INFINITY,
    listed: list,
  });
  try {
    const entries = describeWords({ corpus, list });
    const standard = standardText({ corpus, list }, unlistedWords({ corpus, list }));
    const { rarity, ...trained } = await languageModelFor(
      training,
      inputs,
      [...entries.keys()],
      standard.text,
      { maxNgrams: training.settings.maxNgrams, witnesses: witnessesOf(standard, training.settings) },
    );
    setFact(entries, Fact.Rarity, RARITY_PER_NAT, rarity);
    return { entries, words: corpus.noisyWords, ...trained };
  } finally {
    corpus.close();
  }
}
