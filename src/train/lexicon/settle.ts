import { toNats } from "../../model/cost.js";
import {
  ArcFlag,
  CHANNEL_PER_NAT,
  Evidence,
  Fact,
  fromCountByte,
  Listing,
  NOT_BY,
  PROCESS_EVIDENCE,
  WordFlag,
} from "../../model/facts.js";
import type { Arc, Entry } from "../../model/lexicon.js";
import { Level } from "../../model/settings.js";
import { type Draft, entryOf, hasFlag, orderArcs, rarityOf, setRarity } from "../draft.js";
import { isGlossed, LEAST_KEPT, sharesOf } from "../shares.js";
import { Rarities } from "./rarities.js";
import { toChannelByte } from "./searched-arcs.js";

/** A smaller share of a form's uses is no habit. */
const LEAST_SHARE = 0.001;
/** A form that was seen only this often is as likely a chance slip, which the channel explains better. */
const HABIT_USES = 20;
/** An arc is dropped if, at the level of noise that suits it best, it is this many nats behind keeping or the best arc. */
const HOPELESS = { listed: 4.5, unlisted: 7, best: 7.5 };
/** How many arcs a form may have, by whether it has this many uses. */
const ROOM = { common: 14, rare: 4, uses: 20 };

/** The best odds that an arc can have before context, in nats. */
function bestOdds(arc: Arc, own: number, target: number, rates: readonly number[]): number {
  const costs = PROCESS_EVIDENCE.map((at, process) =>
    arc.evidence[at] === NOT_BY
      ? Number.POSITIVE_INFINITY
      : rates[process] + arc.evidence[at] / CHANNEL_PER_NAT,
  );
  return own - target - Math.min(...costs);
}

const isVouched = ({ evidence }: Arc): boolean =>
  evidence[Evidence.GoldCount] > 0 || evidence[Evidence.GlossShare] > 0;

function prune(entry: Entry, odds: readonly number[]): Arc[] {
  const { facts } = entry;
  const uses = fromCountByte(facts[Fact.Count]) + fromCountByte(facts[Fact.CleanCount]);
  const room = uses >= ROOM.uses || hasAttested(entry) ? ROOM.common : ROOM.rare;
  const behind =
    facts[Fact.Listing] === Listing.Word || uses < ROOM.uses ? HOPELESS.listed : HOPELESS.unlisted;
  const least = Math.max(-behind, Math.max(...odds) - HOPELESS.best);
  const isOwed = (arc: Arc): boolean => hasFlag(arc, ArcFlag.Fixed | ArcFlag.Unranked) || isVouched(arc);
  return [...entry.arcs.keys()]
    .sort((a, b) => odds[b] - odds[a])
    .filter((index, place) => isOwed(entry.arcs[index]) || (place < room && odds[index] >= least))
    .map((index) => entry.arcs[index])
    .filter((arc, place, arcs) => arcs.findIndex(({ target }) => target === arc.target) === place);
}

const hasAttested = ({ arcs }: Entry): boolean => arcs.some((arc) => hasFlag(arc, ArcFlag.Attested));

/**
 * Turns what is known of these forms into probabilities: how often each is meant as it stands, and how often
 * each target is written so by habit. Arcs that can then never win are dropped. The forms in `misspelt` are
 * known to be mistakes.
 */
export function settle(
  draft: Draft,
  forms: readonly string[],
  misspelt: ReadonlySet<string> = new Set(),
): void {
  const { entries, settings } = draft;
  const rarities = new Rarities(draft);
  const rates = PROCESS_EVIDENCE.map((_, process) =>
    toNats(Math.min(...settings.levels.map((level) => level[Level.Habit + process]))),
  );
  const settled = forms.map((form) => {
    const entry = entries.get(form) as Entry;
    const shares = sharesOf(entry);
    const isWord = !form.includes(" ");
    if (
      misspelt.has(form) &&
      entry.facts[Fact.Listing] === Listing.None &&
      entry.facts[Fact.GoldKept] === 0 &&
      !isGlossed(entry)
    ) {
      shares.kept = LEAST_KEPT;
      entry.facts[Fact.Flags] &= ~WordFlag.Target;
    }
    if (isWord && !rarities.isModelled(form)) setRarity(entry, rarities.own(form, entry, shares.kept));
    return { form, entry, shares };
  });
  // The text may never spell out what a form is known to mean, but it is meant whenever that form means it.
  for (const { entry, shares } of settled) {
    entry.arcs.forEach((arc, index) => {
      if (!isVouched(arc)) return;
      const rarity = -Math.log(shares.arcs[index] * rarities.rateOf(entry));
      for (const word of arc.target.split(" ").filter((each) => !rarities.isModelled(each))) {
        const meant = entryOf(entries, word);
        setRarity(meant, Math.min(rarityOf(meant), rarity));
      }
    });
  }
  for (const { form, entry, shares } of settled) {
    const own = form.split(" ").reduce((sum, word) => sum + rarityOf(entryOf(entries, word)), 0);
    const isGlossedPhrase = form.includes(" ") && isGlossed(entry);
    const odds = entry.arcs.map((arc, index) => {
      const target = rarities.of(arc.target);
      const share = shares.arcs[index];
      // A modelled word's own uses hold some of its habit, so its odds must not come from its rate alone.
      const floor =
        rarities.isModelled(form) || isGlossedPhrase ? Math.exp(-rarities.of(form)) / shares.kept : 0;
      const uses = fromCountByte(entry.facts[Fact.Count]);
      const isLabelled = isVouched(arc) || uses === 0;
      const rate =
        share * Math.max(rarities.rateOf(entry), floor) * (isLabelled ? 1 : uses / (uses + HABIT_USES));
      if (!hasFlag(arc, ArcFlag.Unranked))
        arc.evidence[Evidence.Habit] = share < LEAST_SHARE ? NOT_BY : toChannelByte(-Math.log(rate) - target);
      return bestOdds(arc, own, target, rates);
    });
    const usual = entry.arcs.find((_, index) => shares.arcs[index] > 0.5);
    entry.arcs = prune(entry, odds);
    orderArcs(entry, usual);
    for (const { target } of entry.arcs)
      if (target.includes(" ")) setRarity(entryOf(entries, target), rarities.of(target));
  }
}
