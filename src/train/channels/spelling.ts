import type { BackendName } from "../../backend.js";
import { estimateNgrams } from "../../lm/estimate.js";
import { packLanguageModel } from "../../lm/pack.js";
import { lettersAsIds, MAX_SPELLING_ALPHABET, packSpellingModel } from "../../lm/spelling-model.js";
import { Fact, Listing } from "../../model/facts.js";
import type { Entries } from "../../model/lexicon.js";
import { RESERVED_WORDS } from "../../model/word-ids.js";
import { FIRST_WORD } from "../corpus/corpus.js";
import { NOTHING } from "../draft.js";
import { sharesOf } from "../shares.js";

const ORDER = 4;
const LEAST_KEPT = 0.9;

/**
 * A model of the letters of right words, each counted once: the listed ones, and the names and terms of clean text.
 * Its costs are multiplied by `weight`.
 */
export function learnSpelling(
  entries: Entries,
  letters: string,
  backend: BackendName,
  weight = 1,
): Uint8Array {
  const alphabet = letters.slice(0, MAX_SPELLING_ALPHABET);
  const words = [...entries]
    .slice(FIRST_WORD)
    .filter(
      ([, entry]) =>
        entry.facts[Fact.Listing] !== Listing.None ||
        (entry.facts[Fact.CleanCount] > 0 && sharesOf(entry).kept >= LEAST_KEPT),
    );
  if (words.length === 0) return NOTHING;
  const text = [Uint32Array.from(words.flatMap(([word]) => lettersAsIds(word, alphabet)))];
  const options = { order: ORDER, vocabularySize: RESERVED_WORDS.length + alphabet.length };
  const ngrams = estimateNgrams(text, options, backend);
  for (const { probabilities, backoffs } of ngrams.levels)
    for (const values of [probabilities, backoffs]) values.set(values.map((value) => value ** weight));
  return packSpellingModel(alphabet, packLanguageModel(ngrams, { quantize: true }));
}
