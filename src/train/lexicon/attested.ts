import type { WordPair } from "../../channel/learn-channel.js";
import { kindOf } from "../../model/edit-kind.js";
import { ArcFlag, CHANNEL_PER_NAT, Evidence, NOT_BY, WordFlag } from "../../model/facts.js";
import type { Entries } from "../../model/lexicon.js";
import type { Language } from "../../text/language.js";
import { addArc, hasWordFlag, isTarget, setFlag } from "../draft.js";
import { countPairs } from "../given-pairs.js";
import { changesOf, type Labelled } from "../labels.js";
import { kindOfRespelling } from "../readings/respelling.js";
import type { TypoList } from "../training.js";
import { toChannelByte } from "./searched-arcs.js";

/** A misspelling from a lighter list than this is noted only if the text had it too. */
const LEAST_NEW_WEIGHT = 0.5;
/** What the channel's own estimate for a word is worth, in misspellings and in shortenings of it. */
const CHANNEL_USES = { typo: 20, dropped: 2 };

/** The forms that one process was seen to write. */
export interface Attested {
  evidence: Evidence.Typo | Evidence.Dropped;
  pairs: WordPair[];
  /** How many times each word went through the process, and what the channel counts for beside those. */
  chances: Map<string, number>;
  channelUses: number;
}

function attested(evidence: Attested["evidence"], rows: WordPair[], channelUses: number): Attested {
  const chances = new Map<string, number>();
  for (const { canonical, count } of rows) chances.set(canonical, (chances.get(canonical) ?? 0) + count);
  return { evidence, pairs: countPairs(rows), chances, channelUses };
}

export function attestedTypos(entries: Entries, lists: readonly TypoList[]): Attested {
  const rows = lists.flatMap(({ pairs, weight }) =>
    pairs
      .filter(({ noisy }) => weight >= LEAST_NEW_WEIGHT || entries.has(noisy))
      .map((pair) => ({ ...pair, count: pair.count * weight })),
  );
  return attested(Evidence.Typo, rows, CHANNEL_USES.typo);
}

export function attestedAbbreviations(sentences: readonly Labelled[]): Attested {
  return attested(Evidence.Dropped, changesOf(sentences), CHANNEL_USES.dropped);
}

/** Gives each pair an arc, if its target may be written. Returns their forms. */
export function addAttestedArcs(entries: Entries, { pairs }: Attested, language: Language): string[] {
  return pairs.flatMap(({ noisy, canonical }) => {
    const entry = entries.get(noisy);
    const isWritable = canonical.split(" ").every((word) => isTarget(entries.get(word)));
    if (!isWritable || noisy.includes(" ") || hasWordFlag(entry, WordFlag.Spared)) return [];
    const kind =
      entry && !canonical.includes(" ") ? kindOfRespelling(entry) : kindOf(noisy, canonical, language);
    const arc =
      entry?.arcs.find(({ target }) => target === canonical) ?? addArc(entries, noisy, canonical, kind);
    setFlag(arc, ArcFlag.Attested, true);
    return [noisy];
  });
}

/** Once the arcs are priced: P(form | target) = (its count + the channel's uses x its estimate) / all uses. */
export function countAttested(
  entries: Entries,
  { evidence: at, pairs, chances, channelUses }: Attested,
): void {
  for (const { noisy, canonical, count } of pairs) {
    const evidence = entries.get(noisy)?.arcs.find(({ target }) => target === canonical)?.evidence;
    if (!evidence) continue;
    const estimate = evidence[at] === NOT_BY ? 0 : Math.exp(-evidence[at] / CHANNEL_PER_NAT);
    const share = (count + channelUses * estimate) / ((chances.get(canonical) as number) + channelUses);
    evidence[at] = toChannelByte(-Math.log(share));
  }
}
