import { toCost, toNats } from "../../model/cost.js";
import { EDIT_KINDS, kindOf } from "../../model/edit-kind.js";
import { ArcFlag, Evidence, Fact, Listing, toByte, WordFlag } from "../../model/facts.js";
import type { Arc, Entries, Entry } from "../../model/lexicon.js";
import { Level, Setting } from "../../model/settings.js";
import type { Language } from "../../text/language.js";
import { addArc, type Draft, entryOf, hasFlag, orderArcs, priorOf, setFlag, setRarity } from "../draft.js";
import { Rarities } from "../lexicon/rarities.js";
import { toChannelByte } from "../lexicon/searched-arcs.js";
import { styleOf } from "../readings/propose.js";
import { hasDigit, piecesOf } from "../readings/word-forms.js";
import type { DomainText } from "./domain-text.js";
import { APPLIED_SHARE, keptShare, type Shorthand } from "./shorthand.js";

const LONGEST_CODE = 3;
/** In nats. No row of a domain is in another language, however odd its letters. */
const FOREIGN = 64;

/** The senses that an earlier adaptation, or the user's pairs, gave the base's forms. */
export function earlierShorthand(entries: Entries): Shorthand {
  const shorthand: Shorthand = new Map();
  for (const [form, entry] of entries) {
    const arcs = entry.arcs.filter((arc) => hasFlag(arc, ArcFlag.Unranked));
    if (arcs.length === 0) continue;
    const total = arcs.reduce((sum, arc) => sum + Math.exp(priorOf(arc)), 1);
    shorthand.set(
      form,
      arcs.map((arc) => ({ target: arc.target, share: Math.exp(priorOf(arc)) / total })),
    );
  }
  return shorthand;
}

/** Replaces the forms' arcs by one for each sense. They are not priced yet. */
export function writeSenses(entries: Entries, shorthand: Shorthand, language: Language): void {
  for (const [form, senses] of shorthand) {
    const entry = entryOf(entries, form);
    const kept = keptShare(senses);
    entry.arcs = [];
    for (const { target, share } of senses) {
      const arc = addArc(entries, form, target, kindOf(form, target, language), Math.log(share / kept));
      arc.evidence[Evidence.Share] = toByte(100 * share);
      setFlag(arc, ArcFlag.Unranked, true);
    }
    orderArcs(
      entry,
      entry.arcs.find((_, index) => senses[index].share >= APPLIED_SHARE),
    );
    if (kept < APPLIED_SHARE) entry.facts[Fact.Flags] &= ~WordFlag.Target;
  }
}

/** Makes each sense a habit of such a cost that, by the draft's rarities and before any context, it has its share. */
export function priceSenses(draft: Draft, forms: Iterable<string>): void {
  const rarities = new Rarities(draft);
  for (const form of forms) {
    const own = form.split(" ").reduce((sum, word) => sum + rarities.of(word), 0);
    for (const arc of entryOf(draft.entries, form).arcs) {
      const target = rarities.of(arc.target);
      if (arc.target.includes(" ")) setRarity(entryOf(draft.entries, arc.target), target);
      arc.evidence[Evidence.Habit] = toChannelByte(own - target - priorOf(arc));
    }
  }
}

/** Whether a reading of the base's could easily be wrong outside chat, where the same few letters are a code or a term. */
function isChatOnly(form: string, { facts }: Entry, arc: Arc): boolean {
  if (hasFlag(arc, ArcFlag.Unranked)) return false;
  if (hasFlag(arc, ArcFlag.Usual) && arc.target.replaceAll("'", "") === form && form.length > LONGEST_CODE)
    return false;
  if (facts[Fact.Listing] !== Listing.None && !hasFlag(arc, ArcFlag.Usual)) return true;
  return (
    EDIT_KINDS[arc.evidence[Evidence.Kind]] === "acronym" ||
    hasDigit(form) ||
    piecesOf(form).join("").length <= LONGEST_CODE
  );
}

/** For a domain that is not written as people talk. */
export function forgetChat({ entries, settings }: Draft): void {
  for (const [form, entry] of entries) entry.arcs = entry.arcs.filter((arc) => !isChatOnly(form, entry, arc));
  // An unseen word with a digit in it is an id here, and not "2moro".
  settings.letters = settings.letters.replace(/\d/g, "");
  settings.values[Setting.ForeignCost] = toCost(FOREIGN);
  // A house's shorthand is no sign of a careless row.
  settings.levels = settings.levels.map((level) => level.with(Level.Habit, 0));
}

/** Sets how noisy the domain is, and what a capital says in it, by the expected counts of its senses. */
export function measureNoise({ settings }: Draft, domain: DomainText, shorthand: Shorthand): void {
  const once = { [Level.Typo]: 0, [Level.Dropped]: 0 };
  const [kept, changed] = [0, 1].map(() => ({ uses: 2, outstanding: 1 }));
  for (const [form, senses] of shorthand) {
    const { places = [], outstanding = 0 } = domain.words.get(form) ?? {};
    if (places.length === 0 || senses.length === 0) continue;
    const share = keptShare(senses);
    for (const [tally, part] of [
      [kept, share],
      [changed, 1 - share],
    ] as const) {
      tally.uses += part * places.length;
      tally.outstanding += part * outstanding;
    }
    // Forms seen once stand for those that are yet to be seen (Good and Turing).
    for (const { target, share } of places.length === 1 ? senses : [])
      once[styleOf(form, target) === "typo" ? Level.Typo : Level.Dropped] += share;
  }
  for (const process of [Level.Typo, Level.Dropped] as const) {
    const cost = toCost(-Math.log(once[process] / domain.size));
    settings.levels = settings.levels.map((level) => level.with(process, Math.min(level[process], cost)));
  }
  const named = Math.log((kept.outstanding / kept.uses) * (changed.uses / changed.outstanding));
  settings.values[Setting.NameCost] = toCost(
    Math.max(0, Math.min(named, toNats(settings.values[Setting.NameCost] ?? 0))),
  );
}
