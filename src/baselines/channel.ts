import { learnChannel, type WordPair } from "../channel/learn-channel.js";
import { WIDE_SEARCH } from "../channel/word-search.js";
import { toCost } from "../model/cost.js";
import { kindOf } from "../model/edit-kind.js";
import { Evidence } from "../model/facts.js";
import type { Entries } from "../model/lexicon.js";
import { MAX_SETTING, Setting, type SettingsParts } from "../model/settings.js";
import { toMargin } from "../rank/margin.js";
import { soundsOf } from "../text/language.js";
import { learnSpelling } from "../train/channels/spelling.js";
import { levelCosts } from "../train/decoding-settings.js";
import { addArc, type Draft, entryOf, newDraft, rarityOf, setRarity } from "../train/draft.js";
import { countPairs, recordCounts } from "../train/given-pairs.js";
import type { Learnt } from "../train/learnt.js";
import { Rarities } from "../train/lexicon/rarities.js";
import { addSearchedArcs, priceArcs, toChannelByte } from "../train/lexicon/searched-arcs.js";
import { wordsOnly } from "../train/lexicon/words-only.js";
import { lettersOf } from "../train/readings/roles.js";
import { LEAST_KEPT } from "../train/shares.js";
import type { Inputs, Training } from "../train/training.js";

// Chosen on MultiLexNorm's English dev split.
/** The share of words that go through the channel as a given pair, and as any other slip. */
const RATES = { pair: 0.2, slip: 0.01 };
/** In nats: that a word is unlisted, before its letters, and a missing space. */
const COSTS = { novel: 7.5, split: 13 };
/** A word list has few names and no chat, so its letters would make every such word look like a slip. */
const SPELLING_WEIGHT = 0.58;
/** A pair is a rule of its own, with probability count / (count + this). */
const PAIR_PRIOR_CHANCES = 40;
/** The best of many candidates is taken though it has no majority. */
const LEAST_CONFIDENCE = 0.35;

function channelSettings(letters: string): SettingsParts {
  const { limit, beam, maxCost, budget } = WIDE_SEARCH;
  return {
    letters,
    levels: [levelCosts([1, RATES.pair, RATES.slip, 0])],
    values: {
      [Setting.MinMargin]: toMargin(LEAST_CONFIDENCE),
      [Setting.TypoLimit]: limit,
      [Setting.TypoBeam]: beam,
      [Setting.TypoCost]: maxCost,
      [Setting.TypoBudget]: budget,
      [Setting.ShortestGuess]: 3,
      [Setting.SplitCost]: toCost(COSTS.split),
      [Setting.NovelCost]: toCost(COSTS.novel),
      [Setting.ForeignCost]: MAX_SETTING,
      [Setting.Doubt]: MAX_SETTING,
      [Setting.Close]: beam,
    },
  };
}

/** With no text, half of all uses go to the pairs' standard forms by their counts, and half to all words alike. */
function estimateRarities(entries: Entries, pairs: readonly WordPair[]): void {
  const counts = new Map<string, number>();
  let total = PAIR_PRIOR_CHANCES;
  for (const { canonical, count } of pairs) {
    counts.set(canonical, (counts.get(canonical) ?? 0) + count);
    total += count;
  }
  for (const [word, entry] of entries)
    setRarity(entry, -Math.log(((counts.get(word) ?? 0) / total + 1 / entries.size) / 2));
}

/** The pairs become arcs. Those of an unlisted form get the rivals that a search would have found for it. */
function addPairs(
  draft: Draft,
  pairs: readonly WordPair[],
  isStandard: (text: string) => boolean,
  { settings }: Training,
): void {
  const { entries } = draft;
  const arcs = pairs.map(({ noisy, canonical }) =>
    addArc(entries, noisy, canonical, kindOf(noisy, canonical, settings.language)),
  );
  const forms = [...new Set(pairs.map(({ noisy }) => noisy))];
  const unlisted = forms.filter((form) => !isStandard(form) && !form.includes(" "));
  addSearchedArcs(draft, unlisted, settings);
  priceArcs(draft, forms, settings);
  pairs.forEach(({ count }, index) => {
    const { evidence } = arcs[index];
    evidence[Evidence.Habit] = Math.min(
      evidence[Evidence.Typo],
      toChannelByte(Math.log1p(PAIR_PRIOR_CHANCES / count)),
    );
  });
  const rarities = new Rarities(draft);
  for (const form of unlisted)
    setRarity(entryOf(entries, form), rarities.own(form, entryOf(entries, form), LEAST_KEPT));
  for (const { target } of forms.flatMap((form) => entryOf(entries, form).arcs)) {
    const entry = entryOf(entries, target);
    if (target.includes(" ")) setRarity(entry, Math.min(rarityOf(entry), rarities.of(target)));
  }
  recordCounts(entries, pairs);
}

/** The noisy channel: the sentence that maximises P(typed | meant) x P(meant). */
export async function learnNoisyChannel(training: Training, inputs: Inputs): Promise<Learnt> {
  const { language, segmentation, backend } = training.settings;
  const { entries, lm, words, perplexity } = await wordsOnly(training, inputs);
  const pairs = countPairs(inputs.pairs);
  if (lm.length === 0 && inputs.corpus.length + inputs.clean.length === 0) {
    for (const { canonical } of pairs) entryOf(entries, canonical);
    estimateRarities(entries, pairs);
  }
  training.stage("learning the channel");
  const letters = lettersOf(inputs.list.keys());
  const draft = newDraft(entries, channelSettings(letters), {
    lm,
    channel: learnChannel(pairs, { segmentation, sounds: soundsOf(language) }),
    spelling: learnSpelling(entries, letters, backend, SPELLING_WEIGHT),
  });
  const isStandard = (text: string): boolean =>
    text.split(" ").every((word) => inputs.list.has(word) || /^\d$/.test(word));
  // Only context can tell that a standard word was a slip.
  addPairs(
    draft,
    pairs.filter(({ noisy }) => lm.length > 0 || !isStandard(noisy)),
    isStandard,
    training,
  );
  return { draft, words, perplexity };
}
