import type { Reading } from "../decode/readings.js";
import { EDIT_KINDS } from "../model/edit-kind.js";
import { ArcFlag, Evidence, Fact, WordFlag } from "../model/facts.js";
import type { Entries } from "../model/lexicon.js";
import { isChatOnly } from "./adapt/base-support.js";
import { appliedReading, type Shorthand } from "./adapt/shorthand.js";
import { isPlainWord } from "./adapt/word-forms.js";
import { addArc, type Draft, entryOf, hasFlag, isBanned, orderArcs, setFlag } from "./draft.js";

/** Rarer jargon is left alone, but unseen words are not corrected to it. */
const LEAST_TARGET_USES = 5;
/** No reading is certain, and keeping the word needs odds of its own to be measured against. */
const LEAST_KEEP = 0.002;

/** Puts what a domain taught into a draft's lexicon. `uses` counts the words that the domain has. */
export function writeShorthand(draft: Draft, shorthand: Shorthand, uses: ReadonlyMap<string, number>): void {
  const { entries } = draft;
  if (!shorthand.isConversational) forgetChat(draft, uses);
  // A word with an entry and no arcs is never changed.
  for (const word of [...shorthand.unsupported, ...shorthand.jargon]) entryOf(entries, word).arcs = [];
  for (const word of shorthand.jargon) {
    const isTarget = isPlainWord(word) && (uses.get(word) ?? 0) >= LEAST_TARGET_USES;
    if (isTarget && !isBanned(entries, word)) entryOf(entries, word).facts[Fact.Flags] |= WordFlag.Target;
  }
  for (const [word, readings] of shorthand.readings) {
    writeReadings(
      entries,
      word,
      readings.filter(({ target }) => !isBanned(entries, target)),
    );
  }
}

/** The words that the domain has were judged one by one. For the rest, chat is the wrong guess. */
function forgetChat({ entries, settings }: Draft, uses: ReadonlyMap<string, number>): void {
  for (const [word, entry] of entries) {
    if (uses.has(word)) continue;
    entry.arcs = entry.arcs.filter(
      (arc) => hasFlag(arc, ArcFlag.Fixed) || !isChatOnly(word, EDIT_KINDS[arc.evidence[Evidence.Kind]]),
    );
  }
  // An unseen word with a digit in it is an id here, and not "2moro".
  settings.letters = settings.letters.replace(/\d/g, "");
}

/** An applied reading displaces the base's arcs. Weak ones join them, to be seen in a review. */
function writeReadings(entries: Entries, word: string, readings: readonly Reading[]): void {
  const entry = entryOf(entries, word);
  const applied = appliedReading(readings);
  const keep = Math.max(LEAST_KEEP, 1 - readings.reduce((sum, { confidence }) => sum + confidence, 0));
  if (applied) {
    entry.arcs = [];
    entry.facts[Fact.Flags] &= ~WordFlag.Target;
  }
  for (const { target, kind, confidence } of readings) {
    entry.arcs = entry.arcs.filter((arc) => arc.target !== target);
    setFlag(addArc(entries, word, target, kind, Math.log(confidence / keep)), ArcFlag.Fixed, true);
  }
  orderArcs(entry, applied ? entry.arcs[0] : entry.arcs.find((arc) => hasFlag(arc, ArcFlag.Usual)));
}
