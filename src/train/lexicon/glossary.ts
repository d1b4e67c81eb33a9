import { kindOf } from "../../model/edit-kind.js";
import { Evidence, Fact, fromCountByte, Gloss, Listing, toByte, WordFlag } from "../../model/facts.js";
import type { Arc, Entries, Entry } from "../../model/lexicon.js";
import type { Sense } from "../../model/sense.js";
import type { Language } from "../../text/language.js";
import { addArc, type Draft, entryOf, hasWordFlag, isBanned, isKind } from "../draft.js";
import { kindOfRespelling } from "../readings/respelling.js";
import { isGlossed } from "../shares.js";
import type { TrainingSettings } from "../training.js";
import { addSearchedArcs, priceArcs } from "./searched-arcs.js";
import { settle } from "./settle.js";

/** What a glossary says of one form. Unless its gloss is Readings, its only sense is itself. */
export interface Glossed {
  gloss: Gloss;
  senses: Sense[];
}
export type Glossary = ReadonlyMap<string, Glossed>;

/** A form that stays in a smaller percentage of its uses is no standard word. */
const LEAST_STANDARD = 10;
/** A typo may be mended to a word that only the glossary vouches for, if it is this long and this common. */
const LEAST_TARGET = { letters: 5, uses: 10 };
const WRITABLE: readonly Gloss[] = [Gloss.Word, Gloss.Name, Gloss.Term];

/** Whether the glossary says that a form is all but never right as it stands. */
export function isNonstandard(entry: Entry | undefined): boolean {
  return entry?.facts[Fact.Gloss] === Gloss.Readings && entry.facts[Fact.GlossKept] < LEAST_STANDARD;
}

export function isWritable(entries: Entries, target: string): boolean {
  return !isBanned(entries, target) && !target.split(" ").some((word) => isNonstandard(entries.get(word)));
}

function markForm(form: string, { facts }: Entry, { gloss, senses }: Glossed): void {
  const kept = senses.find(({ text }) => text === form)?.share ?? 0;
  facts[Fact.Gloss] = gloss;
  facts[Fact.GlossKept] = toByte(100 * kept);
  const uses = fromCountByte(facts[Fact.Count]) + fromCountByte(facts[Fact.CleanCount]);
  const isTarget =
    WRITABLE.includes(gloss) && form.length >= LEAST_TARGET.letters && uses >= LEAST_TARGET.uses;
  if (isTarget && !(facts[Fact.Flags] & WordFlag.Banned)) facts[Fact.Flags] |= WordFlag.Target;
  if (gloss === Gloss.Noise || gloss === Gloss.Slur) facts[Fact.Flags] |= WordFlag.Spared;
  if (gloss === Gloss.Slur) facts[Fact.Flags] |= WordFlag.Banned;
  const leastKept = facts[Fact.Listing] === Listing.None ? 0.5 : LEAST_STANDARD / 100;
  if (kept < leastKept || gloss === Gloss.Slur) facts[Fact.Flags] &= ~WordFlag.Target;
}

function addReadings(entries: Entries, form: string, senses: readonly Sense[], language: Language): void {
  const entry = entryOf(entries, form);
  if (hasWordFlag(entry, WordFlag.Spared)) return;
  for (const { text, share } of senses) {
    if (text === form || !isWritable(entries, text)) continue;
    const kind = kindOf(form, text, language);
    const arc =
      entry.arcs.find(({ target }) => target === text) ??
      addArc(entries, form, text, kind === "spelling" ? kindOfRespelling(entry) : kind);
    arc.evidence[Evidence.GlossShare] = Math.max(1, toByte(100 * share));
  }
}

/** Writes what a glossary says into the draft, above what mining guessed. */
export function addGlossary(draft: Draft, glossary: Glossary, settings: TrainingSettings): void {
  if (glossary.size === 0) return;
  const { entries } = draft;
  const forms = [...glossary.keys()];
  const unseen = forms.filter((form) => !entries.has(form));
  for (const [form, glossed] of glossary) markForm(form, entryOf(entries, form), glossed);
  for (const [form, entry] of entries) {
    const isSpared = hasWordFlag(entry, WordFlag.Spared);
    // Some phrase has any form's initials, so a guessed one does not stand beside what a glossary says.
    const isOverruled = (arc: Arc): boolean =>
      glossary.has(form) && isGlossed(entry) && isKind(arc, "acronym");
    entry.arcs = isSpared
      ? []
      : entry.arcs.filter((arc) => isWritable(entries, arc.target) && !isOverruled(arc));
  }
  for (const [form, { senses }] of glossary) addReadings(entries, form, senses, settings.language);
  addSearchedArcs(draft, unseen, settings);
  priceArcs(draft, forms, settings);
  settle(draft, forms);
}
