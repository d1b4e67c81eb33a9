import { isOwed, targetWords } from "../candidates/reading.js";
import type { Sentence } from "../candidates/sentence.js";
import type { Tables } from "../candidates/tables.js";
import type { LanguageModel } from "../lm/language-model.js";
import { Setting } from "../model/settings.js";
import { SENTENCE_END, SENTENCE_START, UNKNOWN } from "../model/word-ids.js";
import { type Choice, isUsual, leaderOf } from "../rank/ranker.js";

/**
 * Weighs each live option by the bigrams that it makes with its two neighbours, and drops those that are then far
 * behind. That costs a small part of what the lattice would, and leaves it a quarter of the options.
 */
export function screen(
  lm: LanguageModel,
  { lexicon, settings: { values } }: Tables,
  sentence: Sentence,
  choices: readonly Choice[],
): void {
  const { ids } = sentence.passage;
  // Each token as it most likely reads with no context, between the sentence's edges.
  const likely = [SENTENCE_START, ...ids.slice(sentence.first, sentence.end), SENTENCE_END].map((id) => [id]);
  for (const choice of choices) {
    const leader = leaderOf(choice);
    if (leader?.end === choice.first + 1)
      likely[choice.first - sentence.first + 1] = targetWords(lexicon, leader.reading);
  }
  const wordsAt = (index: number): number[] => likely[index - sentence.first + 1];
  const liftOf = (words: readonly number[]): number =>
    words.slice(1).reduce((sum, word, at) => sum + lm.pairLift(words[at], word), 0);
  const width = Math.trunc((values[Setting.Doubt] + values[Setting.Close]) / 2);

  for (const choice of choices) {
    const before = wordsAt(choice.first - 1).at(-1) as number;
    const live = choice.options.filter((option) => option.live);
    const odds = live.map((option) => {
      const { first, end, reading, prior } = option;
      const [after] = wordsAt(end);
      const words = targetWords(lexicon, reading);
      option.fit = {
        before: lm.pairLift(before, words[0]),
        after: lm.pairLift(words[words.length - 1], after),
        kept: liftOf([before, ...ids.slice(first, end), after]),
        unknown: liftOf([before, UNKNOWN, after]),
      };
      // A phrase of the lexicon has its words' own fit in its rarity.
      const within = reading.second === UNKNOWN ? 0 : liftOf(words);
      return prior + option.fit.before + within + option.fit.after - option.fit.kept;
    });
    const least = Math.max(0, ...odds) - width;
    for (const [index, option] of live.entries())
      option.live = odds[index] >= least || isUsual(option) || isOwed(option.reading);
  }
}
