import type { Form } from "../candidates/proposer.js";
import { costBy, type Reading, targetRarity } from "../candidates/reading.js";
import type { Tables } from "../candidates/tables.js";
import { COST_PER_NAT, either, NEVER } from "../model/cost.js";
import { PROCESS_EVIDENCE } from "../model/facts.js";
import { Level, Setting } from "../model/settings.js";

/** No one word counts for more than this between two levels. */
export const MOST_EVIDENCE = 6 * COST_PER_NAT;

/** The costs of a word being kept, and of its going through each Process, with the level summed out. */
export interface Rates {
  kept: number;
  processes: number[];
}

/** -ln P(form | target) by any process. */
export function channelCost(reading: Reading, { processes }: Rates): number {
  return processes.reduce((cost, rate, process) => either(cost, rate + costBy(reading, process)), NEVER);
}

/**
 * How noisy a sentence is: a hidden level, which each word gives evidence of by how well the level's rates
 * explain it out of context. One more level stands for another language, where every word is only letters.
 * Arrays here hold a cost for each level and then one for that.
 */
export class Noise {
  readonly priors: number[];
  private readonly evidence = new WeakMap<Form, number[]>();

  constructor(private readonly tables: Tables) {
    const { levels, values } = tables.settings;
    this.priors = [...levels.map((level) => level[Level.Prior]), values[Setting.ForeignCost]];
  }

  /** The cost of a word at each level, above its cost at the best. */
  evidenceOf(form: Form): number[] {
    let evidence = this.evidence.get(form);
    if (evidence === undefined) {
      const { lexicon, settings } = this.tables;
      const masses = PROCESS_EVIDENCE.map((_, process) =>
        form.readings.reduce(
          (mass, reading) => either(mass, costBy(reading, process) + targetRarity(lexicon, reading)),
          NEVER,
        ),
      );
      const costs = settings.levels.map((level) =>
        masses.reduce(
          (cost, mass, process) => either(cost, level[Level.Habit + process] + mass),
          level[Level.Kept] + form.own,
        ),
      );
      const best = Math.min(...costs);
      const bounded = (cost: number): number =>
        Math.max(-MOST_EVIDENCE, Math.min(MOST_EVIDENCE, cost - best));
      evidence = [...costs, form.spelling].map(bounded);
      this.evidence.set(form, evidence);
    }
    return evidence;
  }

  /** The posterior of each level, from unnormalized costs. */
  posterior(costs: readonly number[]): number[] {
    const total = costs.reduce(either);
    return costs.map((cost) => cost - total);
  }

  /** `posterior` must not have heard of `form`, whose own evidence the rates then weigh exactly. */
  ratesFor(form: Form, posterior: readonly number[]): Rates {
    const { levels } = this.tables.settings;
    const mixed = (field: Level): number =>
      levels.reduce((cost, level, index) => either(cost, posterior[index] + level[field]), NEVER);
    return {
      kept: either(mixed(Level.Kept), posterior[levels.length] + form.spelling - form.own),
      processes: PROCESS_EVIDENCE.map((_, process) => mixed(Level.Habit + process)),
    };
  }
}
