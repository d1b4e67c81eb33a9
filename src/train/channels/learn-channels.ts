import { learnChannel, type WordPair } from "../../channel/learn-channel.js";
import { learnDrops } from "../../channel/learn-drops.js";
import { Evidence, Fact } from "../../model/facts.js";
import type { Entries } from "../../model/lexicon.js";
import { Random } from "../../random.js";
import { soundsOf } from "../../text/language.js";
import { type Draft, isKind, NOTHING, priorOf } from "../draft.js";
import { countPairs } from "../given-pairs.js";
import { changesOf } from "../labels.js";
import type { Inputs, TrainingSettings } from "../training.js";

/** A mined pair this likely teaches the channels. */
const TRUSTED_PRIOR = 1;
/** What such a pair counts for, where there are real examples too. */
const MINED_WEIGHT = 0.1;
/** Lighter pairs are sampled, and count for this much, which saves time and says as much. */
const LEAST_WEIGHT = 0.25;

/** The pairs that labels chose, and the likeliest of those that were mined. */
function trustedPairs(entries: Entries): WordPair[] {
  return [...entries].flatMap(([noisy, { facts, arcs }]) =>
    arcs
      .filter(
        (arc, index) =>
          arc.evidence[Evidence.GoldCount] > 0 ||
          (index === 0 && facts[Fact.GoldCount] === 0 && priorOf(arc) >= TRUSTED_PRIOR),
      )
      .filter((arc) => isKind(arc, "spelling") || isKind(arc, "split"))
      .map(({ target }) => ({ noisy, canonical: target, count: 1 })),
  );
}

/** How words are miswritten, by the mined pairs alone. */
export function minedChannel(entries: Entries, { language, segmentation }: TrainingSettings): Uint8Array {
  return learnChannel(trustedPairs(entries), { segmentation, sounds: soundsOf(language) });
}

/** How words are mistyped, and how they are shortened, from all the pairs that there are. */
export function learnChannels(
  { entries, settings: { letters } }: Pick<Draft, "entries" | "settings">,
  { typos, abbreviations, pairs }: Pick<Inputs, "typos" | "abbreviations" | "pairs">,
  { language, segmentation, seed }: TrainingSettings,
): Pick<Draft, "channel" | "drops"> {
  const random = new Random(seed);
  const weighed = (rows: readonly WordPair[], weight: number): WordPair[] =>
    rows
      .filter(() => random.fraction() < weight / LEAST_WEIGHT)
      .map((row) => ({ ...row, count: row.count * Math.max(weight, LEAST_WEIGHT) }));
  const trusted = trustedPairs(entries);
  const beside = (real: readonly WordPair[]): WordPair[] =>
    countPairs([...real, ...weighed(trusted, real.length > 0 ? MINED_WEIGHT : 1), ...pairs]);
  const mistyped = beside(typos.flatMap((list) => weighed(list.pairs, list.weight)));
  return {
    channel: learnChannel(mistyped, { segmentation, sounds: soundsOf(language) }),
    drops: learnDrops(beside(changesOf(abbreviations)), letters) ?? NOTHING,
  };
}
