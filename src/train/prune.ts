import { Readings, type Surroundings } from "../decode/readings.js";
import { openTables } from "../decode/tables.js";
import { toCost } from "../model/cost.js";
import { ArcFlag } from "../model/facts.js";
import { type Draft, hasFlag, NOTHING, orderArcs, packDraft, setFlag } from "./draft.js";

const FAVOURABLE: readonly Surroundings[] = [
  { gain: 2, shorthand: 1, informality: 8 },
  { gain: 5, shorthand: 3, informality: 24 },
];
const UNFAVOURABLE: Surroundings = { gain: -2, shorthand: 1, informality: 8 };
/** An arc that is this far behind, even at its best, neither wins nor moves a confidence much. */
const HOPELESS = toCost(1.5);

/** Leaves live only the arcs that can win, so that the decoder spends nothing on the rest. */
export function pruneArcs(draft: Draft): void {
  for (const { arcs } of draft.entries.values()) for (const arc of arcs) setFlag(arc, ArcFlag.Live, true);
  const readings = new Readings(openTables(packDraft({ ...draft, channel: NOTHING })));
  for (const [word, entry] of draft.entries) {
    if (entry.arcs.length === 0) continue;
    const options = readings.optionsOf(word);
    const best = options.map((option) =>
      Math.max(...FAVOURABLE.map((context) => readings.scoreIn(context, ...option))),
    );
    const leader = options[best.indexOf(Math.max(...best))];
    const bar =
      Math.max(0, leader && Math.max(...best) > 0 ? readings.scoreIn(UNFAVOURABLE, ...leader) : 0) - HOPELESS;
    entry.arcs.forEach((arc, index) => {
      setFlag(arc, ArcFlag.Live, best[index] >= bar || hasFlag(arc, ArcFlag.Fixed));
    });
    orderArcs(
      entry,
      entry.arcs.find((arc) => hasFlag(arc, ArcFlag.Usual)),
    );
  }
}
