import { LonghandError } from "../core/errors.js";
import type { Entries } from "../lexicon/lexicon.js";
import { standardText, unlistedWords } from "../mining/standard-text.js";
import { describeWords } from "../mining/to-entries.js";
import type { Inputs } from "./inputs.js";
import type { Training } from "./job.js";
import { languageModelFor, type TrainedLanguageModel } from "./language-model.js";
import { readTrainingText } from "./read-corpus.js";

export interface Words extends TrainedLanguageModel {
  entries: Entries;
  /** Words of raw text read. */
  words: number;
}

/**
 * For a model that learns from pairs or gold: the standard words and a language model of whatever text there is,
 * with no vectors and no arcs. Every other word stays unseen, so the decoder asks the channel about it.
 */
export async function wordsOnly(training: Training, { list, pairs, gold }: Inputs): Promise<Words> {
  if (pairs.length + gold.length === 0)
    throw new LonghandError("DATA", "there is nothing to learn from: no pair rewrites a word to another");
  const corpus = await readTrainingText(training, Number.POSITIVE_INFINITY, list);
  try {
    const entries = describeWords({ corpus, list });
    const text = standardText({ corpus, list }, unlistedWords({ corpus, list }));
    return { entries, words: corpus.noisyWords, ...(await languageModelFor(training, entries, text)) };
  } finally {
    corpus.close();
  }
}
