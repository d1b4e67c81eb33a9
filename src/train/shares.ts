import { Evidence, Fact, fromCountByte } from "../model/facts.js";
import type { Entry } from "../model/lexicon.js";
import { isKind, priorOf } from "./draft.js";

/** What raw text says of a form is worth this many labelled uses. */
const MINED_USES = 2;
/** Any form may be meant as it stands. */
export const LEAST_KEPT = 0.01;

/** The share of a form's uses in noisy text that are meant as written, and that stand for each arc's target. */
export interface Shares {
  kept: number;
  arcs: number[];
}

export function sharesOf({ facts, arcs }: Entry): Shares {
  const odds = arcs.map((arc) => Math.exp(priorOf(arc)));
  const total = odds.reduce((sum, each) => sum + each, 1);
  const uses = fromCountByte(facts[Fact.GoldCount]);
  const blend = (mined: number, percent: number): number =>
    (MINED_USES * mined + (uses * percent) / 100) / (MINED_USES + uses);
  return {
    kept: Math.max(LEAST_KEPT, blend(1 / total, facts[Fact.GoldKept])),
    arcs: arcs.map((arc, index) => {
      const labelled = blend(odds[index] / total, arc.evidence[Evidence.GoldShare]);
      // Labels of slang mostly pass over real-word errors, so their silence says nothing of one.
      return isKind(arc, "confusion") ? Math.max(labelled, odds[index] / total) : labelled;
    }),
  };
}
