import { estimateNgrams } from "../lm/estimate.js";
import { fitInterpolationWeight, interpolateNgrams } from "../lm/interpolate.js";
import { LanguageModel } from "../lm/language-model.js";
import { normalizeProbabilities } from "../lm/ngrams.js";
import { packLanguageModel } from "../lm/pack.js";
import { perplexity } from "../lm/perplexity.js";
import { unpackNgrams } from "../lm/unpack.js";
import { Fact, RARITY_PER_NAT, toByte } from "../model/facts.js";
import type { Entries } from "../model/lexicon.js";
import { SENTENCE_END, UNKNOWN } from "../model/word-ids.js";
import { tokenize } from "../text/tokenizer.js";
import { countWords, splitSentences } from "./corpus/blocks.js";
import { FIRST_WORD } from "./corpus/corpus.js";
import { type Draft, idsOf, isTarget, usualArc } from "./draft.js";
import type { TrainingSettings } from "./training.js";

const HELD_OUT_ONE_IN = 10;
const MAX_DOMAIN_NGRAMS = 500_000;
/** The general model keeps a say, for the day that someone writes what the sample never held. */
const MOST_DOMAIN_WEIGHT = 0.9;

/**
 * Mixes the draft's language model with one of the domain's text, by the weight that best predicts text
 * held out from it. Returns the mixture's perplexity there.
 */
export function mixLanguageModels(
  draft: Draft,
  texts: readonly string[],
  settings: TrainingSettings,
): number | undefined {
  const { order, smoothing, threads, backend } = settings;
  const distinct = [...new Set(texts)];
  if (draft.lm.length === 0 || order === 0 || distinct.length < 2 * HELD_OUT_ONE_IN) return undefined;
  const vocabularySize = draft.entries.size;
  const [seen, held] = splitSentences([writtenOut(draft, distinct)], HELD_OUT_ONE_IN);
  const options = { order, smoothing, vocabularySize, threads, maxNgrams: MAX_DOMAIN_NGRAMS };
  const [domain, general] = [
    estimateNgrams(seen, options, backend),
    normalizeProbabilities(unpackNgrams(draft.lm)),
  ];
  const weight = Math.min(MOST_DOMAIN_WEIGHT, fitInterpolationWeight(domain, general, held));
  draft.lm = packLanguageModel(interpolateNgrams(domain, general, weight), { quantize: true });
  mixRarities(draft.entries, countWords(seen, vocabularySize), weight);
  return perplexity(new LanguageModel(draft.lm), held);
}

/** The texts as word ids, with the usual rewrites made and what is still not standard as <unk>. */
function writtenOut({ entries, lm }: Draft, texts: readonly string[]): Uint32Array {
  const ids = idsOf(entries);
  const meant = (key: string): number[] => {
    const entry = entries.get(key);
    return ((entry && usualArc(entry)?.target) ?? key).split(" ").map((word) => ids.get(word) ?? UNKNOWN);
  };
  const general = new LanguageModel(lm);
  const kept = Uint32Array.from(entries.values(), (entry, id) =>
    id < FIRST_WORD || isTarget(entry) || general.knows(id) ? id : UNKNOWN,
  );
  return Uint32Array.from(
    texts.flatMap((text) => [...tokenize(text.normalize()).flatMap(({ key }) => meant(key)), SENTENCE_END]),
    (id) => kept[id],
  );
}

/** The scorer sets a word's cost in context against its rarity, so both must come from the same mixture. */
function mixRarities(entries: Entries, counts: Float64Array, weight: number): void {
  const total = counts.reduce((sum, count) => sum + count, 1);
  let id = 0;
  for (const { facts } of entries.values()) {
    const share =
      (weight * counts[id++]) / total + (1 - weight) * Math.exp(-facts[Fact.Rarity] / RARITY_PER_NAT);
    facts[Fact.Rarity] = toByte(-Math.log(share) * RARITY_PER_NAT);
  }
}
