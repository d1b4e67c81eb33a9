import { channelKernels } from "../channel/kernels.js";
import { learnChannel } from "../channel/learn-channel.js";
import { WIDE_SEARCH } from "../channel/word-search.js";
import { WEIGHT_ONE } from "../decode/fst/path-search.js";
import { isGuessable, LONGEST_CREDITED, MIN_GUESSED_LENGTH } from "../decode/guesser.js";
import { MAX_MARGIN } from "../decode/margin.js";
import { LanguageModel } from "../lm/language-model.js";
import { toCost, toNats } from "../model/cost.js";
import { kindOf } from "../model/edit-kind.js";
import { CHANNEL_PER_NAT, COST_PER_SCORE, Evidence, Fact, RARITY_PER_NAT, toByte } from "../model/facts.js";
import type { Entries } from "../model/lexicon.js";
import type { Pair } from "../node/files/lists.js";
import type { Inputs } from "../node/train/inputs.js";
import type { Training } from "../node/train/job.js";
import type { Settings } from "../node/train/options.js";
import { Feature } from "../rank/features.js";
import {
  type ScorerParts,
  Setting,
  searchSettings,
  TREE_DEPTH,
  TREE_LEAVES,
  type Tree,
} from "../rank/scorer.js";
import { soundsOf } from "../text/language.js";
import { addArc, entryOf, isTarget, orderArcs, trieOf } from "../train/draft.js";
import { countPairs, recordCounts } from "../train/given-pairs.js";
import type { Learnt } from "../train/learnt.js";
import { lettersOf } from "../train/mining/roles.js";
import { wordsOnly } from "../train/words-only.js";

/** In nats. Chosen on MultiLexNorm's English dev split. */
const COSTS = {
  /** To keep an unlisted word costs what <unk> does, and this much more to spell it out. */
  word: 3,
  letter: 1.2,
  /** More again if the pairs show that it is shorthand. */
  shown: 2,
  /** The pairs are all slips, so they overstate how often a listed word is one. */
  listed: 3,
  /** A missing space. */
  split: 12,
  /** With no language model, a word's frequency stands in for it, and this for that of <unk>. */
  unknown: 4,
  /** A word that the language model lacks is scored as <unk>, but is only one of the many that it stands for. */
  unheard: 6,
};
/** A pair is a rule of its own, with probability count / (count + this). */
const PAIR_PRIOR_CHANCES = 40;

/** -ln P(noisy | canonical), by noisy and then canonical form. */
type ChannelCosts = Map<string, Map<string, number>>;

const RAREST = toByte(Number.POSITIVE_INFINITY);

/** Asks one question at every level: whether the target is marked as one that the language model lacks. */
function unheardPenalty(): Tree {
  return {
    features: new Array(TREE_DEPTH).fill(Feature.TargetRarity),
    thresholds: new Array(TREE_DEPTH).fill(RAREST - 1),
    leaves: new Array(TREE_LEAVES).fill(0).with(-1, -COSTS.unheard),
  };
}

function markUnheard(entries: Entries, lm: LanguageModel): void {
  [...entries.values()].forEach((entry, id) => {
    if (isTarget(entry) && !lm.knows(id)) entry.facts[Fact.Rarity] = RAREST;
  });
}

function channelScorer(letters: string, hasLanguageModel: boolean): ScorerParts {
  const bias = COSTS.word + (hasLanguageModel ? 0 : COSTS.unknown);
  return {
    letters,
    trees: hasLanguageModel ? [unheardPenalty()] : [],
    settings: {
      ...searchSettings(WIDE_SEARCH),
      [Setting.PathWeight]: hasLanguageModel ? WEIGHT_ONE : 0,
      [Setting.MinMargin]: hasLanguageModel ? -MAX_MARGIN : 0,
      [Setting.GuessBias]: toCost(bias),
      [Setting.GuessSplit]: toCost(bias - COSTS.split),
      [Setting.GuessLetter]: toCost(COSTS.letter),
      [Setting.GuessChannel]: toCost(1 / CHANNEL_PER_NAT),
      [Setting.GuessRarity]: hasLanguageModel ? 0 : toCost(1 / RARITY_PER_NAT),
    },
    weights: { [Feature.Prior]: COST_PER_SCORE, [Feature.Gain]: COST_PER_SCORE },
  };
}

/** With no text, half of all uses go to the pairs' standard forms by their counts, and half to all words alike. */
function estimateRarities(entries: Entries, pairs: readonly Pair[]): void {
  const counts = new Map<string, number>();
  let total = PAIR_PRIOR_CHANCES;
  for (const { canonical, count } of pairs) {
    counts.set(canonical, (counts.get(canonical) ?? 0) + count);
    total += count;
  }
  for (const [word, { facts }] of entries) {
    const share = ((counts.get(word) ?? 0) / total + 1 / entries.size) / 2;
    facts[Fact.Rarity] = toByte(-Math.log(share) * RARITY_PER_NAT);
  }
}

function pairCosts(channel: Uint8Array, pairs: readonly Pair[], { backend }: Settings): ChannelCosts {
  const byLetters = channelKernels(backend).channelCosts(
    channel,
    pairs.map(({ noisy }) => noisy),
    pairs.map(({ canonical }) => canonical),
  );
  const costs: ChannelCosts = new Map();
  pairs.forEach(({ noisy, canonical, count }, index) => {
    const cost = Math.min(toNats(byLetters[index]), Math.log1p(PAIR_PRIOR_CHANCES / count));
    costs.set(noisy, (costs.get(noisy) ?? new Map()).set(canonical, cost));
  });
  return costs;
}

/** The decoder searches only for words that the model lacks, so the other candidates of `words` are found now. */
function addRivals(
  costs: ChannelCosts,
  words: readonly string[],
  channel: Uint8Array,
  entries: Entries,
  { backend, threads }: Settings,
): void {
  const found = channelKernels(backend).searchWords(channel, trieOf(entries), words, {
    ...WIDE_SEARCH,
    threads,
  });
  const texts = [...entries.keys()];
  words.forEach((word, index) => {
    const targets = costs.get(word) as Map<string, number>;
    for (let at = found.offsets[index]; at < found.offsets[index + 1]; at++) {
      if (!targets.has(texts[found.ids[at]])) targets.set(texts[found.ids[at]], toNats(found.costs[at]));
    }
  });
}

/** The noisy channel: the sentence that maximises P(typed | meant) x P(meant). */
export async function learnNoisyChannel(training: Training, inputs: Inputs): Promise<Learnt> {
  const { settings } = training;
  const { language, segmentation } = settings;
  const { entries, lm, words, perplexity } = await wordsOnly(training, inputs);
  const hasLanguageModel = lm.length > 0;
  const pairs = countPairs(inputs.pairs);
  if (hasLanguageModel) markUnheard(entries, new LanguageModel(lm));
  else if (settings.corpus.length + settings.clean.length === 0) estimateRarities(entries, pairs);

  training.stage("learning the channel");
  const channel = learnChannel(pairs, { segmentation, sounds: soundsOf(language) });
  const letters = lettersOf(inputs.list.keys());
  const isStandard = (text: string): boolean =>
    text.split(" ").every((word) => inputs.list.has(word) || /^\d$/.test(word));
  // Only context can tell that a standard word was a slip.
  const stored = pairs.filter(({ noisy }) => hasLanguageModel || !isStandard(noisy));
  const costs = pairCosts(channel, stored, settings);
  const searched = [...costs.keys()].filter(
    (word) => !isStandard(word) && word.length >= MIN_GUESSED_LENGTH && isGuessable(word, letters),
  );
  addRivals(costs, searched, channel, entries, settings);

  const given = new Set(pairs.map(({ noisy, canonical }) => `${noisy}\t${canonical}`));
  for (const [noisy, targets] of costs) {
    const keeping = isStandard(noisy)
      ? -COSTS.listed
      : COSTS.word + COSTS.shown + COSTS.letter * Math.min(noisy.length, LONGEST_CREDITED);
    for (const [canonical, cost] of targets) {
      const { facts } = entryOf(entries, canonical);
      // A given pair's count has said all that the target's frequency could.
      const rarity = given.has(`${noisy}\t${canonical}`)
        ? COSTS.unknown
        : facts[Fact.Rarity] / RARITY_PER_NAT;
      const prior = keeping - cost + (hasLanguageModel ? 0 : COSTS.unknown - rarity);
      const arc = addArc(entries, noisy, canonical, kindOf(noisy, canonical, language), prior);
      arc.evidence[Evidence.Channel] = toByte(cost * CHANNEL_PER_NAT);
    }
    orderArcs(entryOf(entries, noisy), undefined);
  }
  recordCounts(entries, stored);
  return {
    draft: { entries, lm, channel, scorer: channelScorer(letters, hasLanguageModel) },
    words,
    perplexity,
  };
}
