import { LonghandError } from "../errors.js";
import type { Entries } from "../model/lexicon.js";
import type { Inputs } from "../node/train/inputs.js";
import type { Training } from "../node/train/job.js";
import { readTrainingText } from "../node/train/read-corpus.js";
import { languageModelFor, type TrainedLanguageModel } from "./language-model.js";
import { standardText, unlistedWords } from "./mining/standard-text.js";
import { describeWords } from "./mining/to-entries.js";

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
