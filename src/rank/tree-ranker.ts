import type { Proposer } from "../candidates/proposer.js";
import { isOwed } from "../candidates/reading.js";
import type { Tables } from "../candidates/tables.js";
import { COST_PER_NAT, NEVER } from "../model/cost.js";
import { ArcFlag, COST_PER_SCORE, Evidence } from "../model/facts.js";
import { Unpacker } from "../model/packed.js";
import { Setting } from "../model/settings.js";
import { describe } from "./describe.js";
import { FEATURES, Feature, toScore } from "./features.js";
import { marginOf } from "./margin.js";
import { type Choice, isAllowed, isUsual, type Option } from "./ranker.js";
import { Trees } from "./trees.js";

/** The trees start from odds no longer than this, so that they can still overturn them. */
export const SUREST_BASE = 6 * COST_PER_NAT;
/** The trees see at most this many of a token's options, and those that are owed to them. */
export const MOST_RANKED = 4;

/** An option as the trees see it, and the score that they add to. */
export interface Row {
  option: Option;
  features: Int16Array;
  base: number;
}

export function openTrees(bytes: Uint8Array): Trees | undefined {
  return bytes.length > 0 ? new Trees(new Unpacker(bytes, "ranker"), FEATURES) : undefined;
}

const flagsOf = ({ reading }: Option): number => reading.evidence[Evidence.Flags];

/** The posterior, with half of what the context added to it left to the network. */
function mixedOdds({ prior, posterior, network }: Option): number {
  return network === undefined ? posterior : Math.trunc((prior + posterior + network) / 2);
}

/** Corrects the lattice's odds by boosted trees. With no trees, an option's confidence is its posterior. */
export class TreeRanker {
  constructor(
    private readonly tables: Tables,
    private readonly proposer: Proposer,
    private readonly trees: Trees | undefined,
  ) {}

  /** Sets the live options' scores and margins. An option whose kind's bit is not in `kinds` ends up not live. */
  rank(choices: readonly Choice[], kinds: number): void {
    for (const choice of choices) {
      const rows = this.rowsOf(choice);
      for (const { option, features, base } of rows) {
        const boost = flagsOf(option) & ArcFlag.Unranked ? 0 : (this.trees?.sum(features) ?? 0);
        option.boost = Math.max(-NEVER, Math.min(NEVER, boost));
        option.score = base + option.boost;
      }
      const fixed = choice.options.filter((option) => flagsOf(option) & ArcFlag.Fixed);
      for (const option of fixed) option.score = option.reading.evidence[Evidence.Prior] * COST_PER_SCORE;
      const ranked = [...rows.map(({ option }) => option), ...fixed];
      const scores = ranked.map(({ score }) => score);
      for (const [index, option] of ranked.entries()) option.margin = marginOf(scores, index);
      // A skipped reading still competes, so that skipping it does not hand the word to the next best.
      for (const option of choice.options) option.live = ranked.includes(option) && isAllowed(option, kinds);
    }
  }

  /** The options that are close to the best or to keeping, best first. */
  rowsOf(choice: Choice): Row[] {
    const options = choice.options
      .filter((option) => option.live && !(flagsOf(option) & ArcFlag.Fixed))
      .sort((a, b) => mixedOdds(b) - mixedOdds(a));
    if (options.length === 0) return [];
    const odds = options.map(mixedOdds);
    const least = Math.max(0, odds[0]) - this.tables.settings.values[Setting.Close];
    const excess = Math.max(0, odds[0] - SUREST_BASE);
    return [...options.entries()]
      .filter(
        ([index, option]) =>
          isOwed(option.reading) || (index < MOST_RANKED && (odds[index] >= least || isUsual(option))),
      )
      .map(([index, option]) => {
        const features = describe(this.tables, this.proposer, choice, option);
        const base = odds[index] - excess;
        features[Feature.Base] = toScore(base);
        features[Feature.Lead] = toScore(odds[index] - (odds[index === 0 ? 1 : 0] ?? -NEVER));
        return { option, features, base };
      });
  }
}
