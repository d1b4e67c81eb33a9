import { Setting } from "../model/settings.js";
import { toMargin } from "../rank/margin.js";
import { fold } from "../text/alphabet.js";
import { isWordLike } from "../text/token.js";
import { tokenize } from "../text/tokenizer.js";
import { MOST_SLIPS } from "./adapt/evidence.js";
import { generalKnowledgeOf } from "./adapt/general-knowledge.js";
import { learnShorthand } from "./adapt/learn-shorthand.js";
import { APPLIED_CONFIDENCE, appliedReading, type Shorthand } from "./adapt/shorthand.js";
import { mixLanguageModels } from "./adapt-language-model.js";
import { writeShorthand } from "./adapt-lexicon.js";
import { type Draft, NOTHING, packDraft } from "./draft.js";
import { countLabels } from "./labels.js";
import type { Learnt, LearntPair } from "./learnt.js";
import { requireEnoughText } from "./read-text.js";
import type { Inputs, Training } from "./training.js";

/** This many labelled words are enough for a language model of a narrow domain. */
const AMPLE_LABELS = 20_000;

/** Teaches a base model's draft the shorthand and the phrasing of `settings.corpus`. */
export async function adaptBase(draft: Draft, training: Training, inputs: Inputs): Promise<Learnt> {
  const { settings, stage } = training;
  stage("reading");
  const { texts, total } = await inputs.sampleCorpus();
  const uses = countUses(texts);
  const sampled = [...uses.values()].reduce((sum, count) => sum + count, 0);
  requireEnoughText({ noisyWords: sampled });

  stage("learning shorthand");
  const known = answersOf(inputs);
  const shorthand = learnShorthand(texts, generalKnowledgeOf(packDraft(draft)), known, settings.language);
  leaveRareToLabels(shorthand, uses, inputs);
  writeShorthand(draft, shorthand, uses);
  draft.settings.values[Setting.MinMargin] = toMargin(APPLIED_CONFIDENCE);

  stage("language model");
  // Labels show in context what raw text cannot, such as when "no" is "number". A draft that has no language
  // model gets one from them, fold by fold.
  const labelled = inputs.gold.reduce((sum, { labels }) => sum + labels.length, 0);
  if (!shorthand.isConversational && labelled >= Math.max(AMPLE_LABELS, sampled / 2)) draft.lm = NOTHING;
  const perplexity = mixLanguageModels(draft, texts, settings);
  const scale = total / texts.length;
  const pairs = pairsOf(shorthand, uses, scale).filter(({ original }) => !known.has(original));
  return { draft, words: Math.round(sampled * scale), perplexity, pairs };
}

/** What the user has settled already. A word to keep is its own answer. */
function answersOf({ overrides, keep }: Inputs): Map<string, string> {
  const answers = [...overrides, ...keep.map((word) => [word, word])];
  return new Map(
    answers
      .map(([original, replacement]) => [fold(original), fold(replacement)] as const)
      .filter(([original]) => tokenize(original)[0]?.key === original),
  );
}

/**
 * The ranker learns what to do with unseen words from labelled words that the model lacks. If every one of
 * them had an entry, it would have nothing to learn that from.
 */
function leaveRareToLabels(shorthand: Shorthand, uses: ReadonlyMap<string, number>, { gold }: Inputs): void {
  for (const word of countLabels(gold).keys()) {
    if ((uses.get(word) ?? 0) > MOST_SLIPS) continue;
    shorthand.readings.delete(word);
    shorthand.unsupported.delete(word);
  }
}

function countUses(texts: readonly string[]): Map<string, number> {
  const uses = new Map<string, number>();
  for (const text of texts) {
    for (const { key } of tokenize(text.normalize()).filter(isWordLike))
      uses.set(key, (uses.get(key) ?? 0) + 1);
  }
  return uses;
}

function pairsOf({ readings }: Shorthand, uses: ReadonlyMap<string, number>, scale: number): LearntPair[] {
  return [...uses]
    .sort(([, a], [, b]) => b - a)
    .flatMap(([original, count]) => {
      const reading = appliedReading(readings.get(original));
      if (!reading) return [];
      const { target: replacement, kind, confidence } = reading;
      return { original, replacement, kind, confidence, count: Math.round(count * scale) };
    });
}
