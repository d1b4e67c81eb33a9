import type { SearchOptions } from "../channel/shortlist.js";
import { toCost } from "../model/cost.js";
import { MAX_LEVEL_COST, Setting, type SettingsParts } from "../model/settings.js";
import { toMargin } from "../rank/margin.js";

/** A level of noise: its share of sentences, a factor on every habit, and the shares of words mistyped and shortened. */
export type NoiseLevel = readonly [prior: number, habit: number, typo: number, dropped: number];

/** Edited, careless, chatty, clipped and heavily abbreviated. They need only be near, as the trees correct them. */
export const LEVELS: readonly NoiseLevel[] = [
  [0.55, 0.03, 0.001, 0.00002],
  [0.17, 0.5, 0.06, 0.001],
  [0.25, 3, 0.01, 0.002],
  [0.02, 2, 0.02, 0.1],
  [0.01, 1, 0.004, 0.5],
];
/** The share of the words of noisy text that are habits. */
const HABITUAL = 0.03;

/** In nats. See Setting. */
export const COSTS = {
  split: 4,
  merge: 1,
  novel: 4.6,
  foreign: 5.8,
  name: 3,
  region: 9.5,
  doubt: 7,
  close: 4,
};

/** For an unseen word as a typo, while decoding. */
export const QUICK_SEARCH: SearchOptions = { limit: 8, beam: toCost(7), maxCost: toCost(28), budget: 300 };

export function levelCosts([prior, habit, typo, dropped]: NoiseLevel): number[] {
  const kept = 1 - HABITUAL * habit - typo - dropped;
  return [prior, kept, habit, typo, dropped].map((share) =>
    Math.min(MAX_LEVEL_COST, toCost(-Math.log(share))),
  );
}

/** How a model of the auto method is decoded. */
export function autoSettings(letters: string, minConfidence = 0.5): SettingsParts {
  return {
    letters,
    levels: LEVELS.map(levelCosts),
    values: {
      [Setting.MinMargin]: toMargin(minConfidence),
      [Setting.TypoLimit]: QUICK_SEARCH.limit,
      [Setting.TypoBeam]: QUICK_SEARCH.beam,
      [Setting.TypoCost]: QUICK_SEARCH.maxCost,
      [Setting.TypoBudget]: QUICK_SEARCH.budget,
      [Setting.DroppedLimit]: 6,
      [Setting.DroppedBeam]: toCost(6),
      [Setting.DroppedCost]: toCost(25),
      [Setting.DroppedBudget]: 150,
      [Setting.ShortestGuess]: 2,
      [Setting.SplitCost]: toCost(COSTS.split),
      [Setting.MergeCost]: toCost(COSTS.merge),
      [Setting.ReadsParts]: 1,
      [Setting.NovelCost]: toCost(COSTS.novel),
      [Setting.ForeignCost]: toCost(COSTS.foreign),
      [Setting.NameCost]: toCost(COSTS.name),
      [Setting.RegionCost]: toCost(COSTS.region),
      [Setting.Doubt]: toCost(COSTS.doubt),
      [Setting.Close]: toCost(COSTS.close),
    },
  };
}
