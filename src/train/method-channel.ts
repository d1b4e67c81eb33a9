import { channelKernels } from "../channel/kernels.js";
import { learnChannel } from "../channel/learn-channel.js";
import { WIDE_SEARCH } from "../channel/word-search.js";
import { toCost, toNats } from "../core/cost.js";
import { MIN_GUESSED_LENGTH } from "../decode/guesser.js";
import { MAX_MARGIN } from "../decode/margin.js";
import { WEIGHT_ONE } from "../fst/path-search.js";
import { soundsOf } from "../lexicon/language.js";
import { lettersOf } from "../mining/roles.js";
import { CHANNEL_PER_NAT, COST_PER_SCORE, Evidence, RARITY_PER_NAT, toByte } from "../model/facts.js";
import { Feature } from "../ranker/features.js";
import { type ScorerParts, Setting, searchSettings } from "../ranker/scorer.js";
import { addArc, orderArcs } from "./draft.js";
import type { Inputs } from "./inputs.js";
import type { Training } from "./job.js";
import { kindOf } from "./labels.js";
import type { Learnt } from "./learnt.js";
import { wordsOnly } from "./words-only.js";

/** To keep an unlisted word costs what <unk> does, and this much more, in nats, to spell it out. */
const SPELLING = { word: 2, letter: 1.2 };
/** A missing space, in nats. */
const SPLIT_COST = 9;
/** With no language model, a word's own frequency stands in for it, against this rarity for <unk>. */
const UNKNOWN_RARITY = 4;

function channelScorer(letters: string, hasLanguageModel: boolean): ScorerParts {
  const bias = SPELLING.word + (hasLanguageModel ? 0 : UNKNOWN_RARITY);
  return {
    letters,
    trees: [],
    settings: {
      ...searchSettings(WIDE_SEARCH),
      [Setting.PathWeight]: hasLanguageModel ? WEIGHT_ONE : 0,
      [Setting.MinMargin]: hasLanguageModel ? -MAX_MARGIN : 0,
      [Setting.GuessBias]: toCost(bias),
      [Setting.GuessSplit]: toCost(bias - SPLIT_COST),
      [Setting.GuessLetter]: toCost(SPELLING.letter),
      [Setting.GuessChannel]: toCost(1 / CHANNEL_PER_NAT),
      [Setting.GuessRarity]: hasLanguageModel ? 0 : toCost(0.25 / RARITY_PER_NAT),
    },
    weights: { [Feature.Prior]: COST_PER_SCORE, [Feature.Gain]: COST_PER_SCORE },
  };
}

/** The noisy channel: the sentence that maximises P(typed | meant) x P(meant). */
export async function learnNoisyChannel(training: Training, inputs: Inputs): Promise<Learnt> {
  const { language, segmentation, backend } = training.settings;
  const { entries, lm, words, perplexity } = await wordsOnly(training, inputs);
  training.stage("learning the channel");
  const channel = learnChannel(inputs.pairs, { segmentation, sounds: soundsOf(language) });

  // The search passes over listed words and those too short to guess at, so their pairs are stored.
  const short = [
    ...new Map(
      inputs.pairs
        .filter(({ noisy }) => noisy.length < MIN_GUESSED_LENGTH || inputs.list.has(noisy))
        .map((pair) => [`${pair.noisy}\t${pair.canonical}`, pair]),
    ).values(),
  ];
  const costs = channelKernels(backend).channelCosts(
    channel,
    short.map(({ noisy }) => noisy),
    short.map(({ canonical }) => canonical),
  );
  short.forEach(({ noisy, canonical }, index) => {
    const spelling =
      inputs.list.has(noisy) || /^\d$/.test(noisy) ? 0 : SPELLING.word + SPELLING.letter * noisy.length;
    const arc = addArc(
      entries,
      noisy,
      canonical,
      kindOf(noisy, canonical, language),
      spelling - toNats(costs[index]),
    );
    arc.evidence[Evidence.Channel] = toByte(toNats(costs[index]) * CHANNEL_PER_NAT);
  });
  for (const entry of entries.values()) orderArcs(entry, undefined);
  return {
    draft: { entries, lm, channel, scorer: channelScorer(lettersOf(inputs.list.keys()), lm.length > 0) },
    words,
    perplexity,
  };
}
