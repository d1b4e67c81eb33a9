import { cuss } from "cuss";
import { Fact, Listing, WordFlag } from "../../model/facts.js";
import type { Entries } from "../../model/lexicon.js";
import { type Language, matches } from "../../text/language.js";
import { entryOf, hasWordFlag, isBanned, priorOf } from "../draft.js";
import type { Inputs } from "../training.js";

// What a model must not do, whatever its data says.

/** The log-odds above which a form may well be meant as its likeliest reading. */
const LEAST_MEANT = -2;
/** Lists of profanity, by language. They have the rarer slurs. */
const PROFANITY: Record<string, Record<string, number> | undefined> = { en: cuss };

/** Wider than the slurs, since a word that is never written costs only a missed change. */
export function isOffensive(word: string, { code, slurs, mildWords, possessives }: Language): boolean {
  const stem = word.slice(
    0,
    word.length - (possessives.find((ending) => word.endsWith(ending))?.length ?? 0),
  );
  return matches(slurs, word) || (PROFANITY[code]?.[stem] === 2 && !matches(mildWords, word));
}

/** Neither region's spelling is a mistake. */
export function markRegions(entries: Entries, { british, american }: Inputs["regions"]): void {
  for (const [words, flag] of [
    [british, WordFlag.British],
    [american, WordFlag.American],
  ] as const) {
    for (const word of words) {
      const entry = entryOf(entries, word);
      entry.facts[Fact.Flags] |= flag | WordFlag.Spared | WordFlag.Target;
      entry.arcs = [];
    }
  }
}

/** Bars those of the words that are offensive from being written. */
export function banOffensive(entries: Entries, words: Iterable<string>, language: Language): void {
  for (const word of words) {
    if (word.includes(" ") || !isOffensive(word, language)) continue;
    const { facts } = entryOf(entries, word);
    facts[Fact.Flags] = (facts[Fact.Flags] & ~WordFlag.Target) | WordFlag.Banned;
  }
}

/** Whether a change only spells out a contraction, or moves a plural possessive's apostrophe. Neither is a mistake. */
function isRestyling(entries: Entries, form: string, target: string, language: Language): boolean {
  const isListed = (word: string): boolean => entries.get(word)?.facts[Fact.Listing] === Listing.Word;
  const endsWord = (ending: string): boolean =>
    form.endsWith(ending) && isListed(form.slice(0, -ending.length));
  const contraction = language.contractions.find(endsWord);
  if (contraction) return target.startsWith(`${form.slice(0, -contraction.length)} `);
  // The plural's ending is the singular possessive's, with the apostrophe behind it.
  return endsWord("'") && language.possessives.includes(`'${form.at(-2)}`);
}

/** Bars offensive words from being written, and leaves laughter and the writer's own slurs as they are. */
export function applyPolicy(entries: Entries, language: Language): void {
  banOffensive(entries, entries.keys(), language);
  for (const [word, { facts }] of entries)
    if (!word.includes(" ") && (matches(language.laughter, word) || matches(language.slurs, word)))
      facts[Fact.Flags] |= WordFlag.Spared;
  for (const [word, entry] of entries) {
    // Where the likeliest reading is a slur, the next likeliest is simply wrong.
    const [best] = entry.arcs;
    if (priorOf(best) > LEAST_MEANT && isBanned(entries, best.target))
      entry.facts[Fact.Flags] |= WordFlag.Spared;
    entry.arcs = hasWordFlag(entry, WordFlag.Spared)
      ? []
      : entry.arcs.filter(
          ({ target }) => !isBanned(entries, target) && !isRestyling(entries, word, target, language),
        );
  }
}
