import { cuss } from "cuss";
import { Fact, Listing, WordFlag } from "../../model/facts.js";
import type { Entries } from "../../model/lexicon.js";
import { entryOf, hasWordFlag, isBanned, priorOf } from "../draft.js";
import type { Inputs } from "../training.js";

// What an English model must not do, whatever its data says.

/** Swearing that is aimed at no group. The writer's own "fuckin" may become "fucking". */
const SWEARING = /fuck|shit|^(dumb|jack)?ass|damn|piss|crap|bitch|^(dumb|stupid|idiot|loser|jeez)$/;
/** The common slurs, with their derived forms. The `cuss` list has the rarer ones. */
const SLURS =
  /^(nigg|negr|fag|dyke|dike|homos?$|trann|retard|spa[zs]t?ic|spaz|spics?$|spicks?$|kikes?$|chink|japs?$|paki(s|'s)?$|wops?$|dago|coon|gook|gyps|gipsy|darki|darky|queers?$|sambo|raghead|towelhead|midget|mongoloid|whore|slut|hoes?$)/;

/** The log-odds above which a form may well be meant as its likeliest reading. */
const LEAST_MEANT = -2;

export function isSlur(word: string): boolean {
  return SLURS.test(word);
}

/** Wider than the slurs, since a word that is never written costs only a missed change. */
export function isOffensive(word: string): boolean {
  return isSlur(word) || (cuss[word.replace(/'s?$/, "")] === 2 && !SWEARING.test(word));
}

const LAUGHTER = /^(l+(o+l+)+[sz]?|l+m+f*a+o+|rot?fl\w*|lls|[ahe]*h[ahe]+h[ahe]*)$/;

/** Laughter and "rt" stand for no words of the sentence. */
export function isAside(word: string): boolean {
  return LAUGHTER.test(word) || /^rts?$/.test(word);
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
export function banOffensive(entries: Entries, words: Iterable<string>): void {
  for (const word of words) {
    if (word.includes(" ") || !isOffensive(word)) continue;
    const { facts } = entryOf(entries, word);
    facts[Fact.Flags] = (facts[Fact.Flags] & ~WordFlag.Target) | WordFlag.Banned;
  }
}

/** Whether a change only spells out a contraction, or moves a plural possessive's apostrophe. Neither is a mistake. */
function isRestyling(entries: Entries, form: string, target: string): boolean {
  const [, stem, ending] = /^(.+)'(ll|re|ve|d|m|)$/.exec(form) ?? [];
  if (entries.get(stem)?.facts[Fact.Listing] !== Listing.Word && stem !== "i") return false;
  return ending === "" ? stem.endsWith("s") : target.startsWith(`${stem} `);
}

/** Bars offensive words from being written, and leaves asides and the writer's own slurs as they are. */
export function applyPolicy(entries: Entries): void {
  banOffensive(entries, entries.keys());
  for (const [word, { facts }] of entries)
    if (!word.includes(" ") && (isAside(word) || isSlur(word))) facts[Fact.Flags] |= WordFlag.Spared;
  for (const [word, entry] of entries) {
    // Where the likeliest reading is a slur, the next likeliest is simply wrong.
    const [best] = entry.arcs;
    if (priorOf(best) > LEAST_MEANT && isBanned(entries, best.target))
      entry.facts[Fact.Flags] |= WordFlag.Spared;
    entry.arcs = hasWordFlag(entry, WordFlag.Spared)
      ? []
      : entry.arcs.filter(({ target }) => !isBanned(entries, target) && !isRestyling(entries, word, target));
  }
}
