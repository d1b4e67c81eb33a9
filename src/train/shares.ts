import { Evidence, Fact, fromCountByte, Gloss } from "../model/facts.js";
import type { Entry } from "../model/lexicon.js";
import { isKind, priorOf } from "./draft.js";

/** What raw text, and a glossary, say of a form is worth this many labelled uses. */
const USES = { mined: 2, glossed: 8 };
/** The say that mining keeps in a form that a glossary has. */
const MINED_PART = 0.02;
/** Any form may be meant as it stands. */
export const LEAST_KEPT = 0.01;

/** The share of a form's uses in noisy text that are meant as written, and that stand for each arc's target. */
export interface Shares {
  kept: number;
  arcs: number[];
}

export const isGlossed = ({ facts }: Entry): boolean =>
  facts[Fact.Gloss] !== Gloss.None && facts[Fact.Gloss] !== Gloss.Unclear;

/** Labels outweigh a glossary as they grow in number, and a glossary outweighs mining. */
export function sharesOf(entry: Entry): Shares {
  const { facts, arcs } = entry;
  const odds = arcs.map((arc) => Math.exp(priorOf(arc)));
  const total = odds.reduce((sum, each) => sum + each, 1);
  const uses = fromCountByte(facts[Fact.GoldCount]);
  const [earlierUses, minedPart] = isGlossed(entry) ? [USES.glossed, MINED_PART] : [USES.mined, 1];
  const blend = (mined: number, glossed: number, labelled: number): number => {
    const earlier = minedPart * mined + ((1 - minedPart) * glossed) / 100;
    return (earlierUses * earlier + (uses * labelled) / 100) / (earlierUses + uses);
  };
  return {
    kept: Math.max(LEAST_KEPT, blend(1 / total, facts[Fact.GlossKept], facts[Fact.GoldKept])),
    arcs: arcs.map((arc, index) => {
      const { [Evidence.GlossShare]: glossed, [Evidence.GoldShare]: labelled } = arc.evidence;
      const share = blend(odds[index] / total, glossed, labelled);
      // Labels often pass over real-word errors, so their silence says nothing of one.
      return isKind(arc, "confusion") ? Math.max(share, glossed / 200 || odds[index] / total) : share;
    }),
  };
}
