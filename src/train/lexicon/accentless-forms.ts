import { Fact, fromCountByte, Gloss, Listing, Named } from "../../model/facts.js";
import type { Entries, Entry } from "../../model/lexicon.js";
import type { Sense } from "../../model/sense.js";
import type { Language } from "../../text/language.js";
import { isTarget } from "../draft.js";
import type { Glossary } from "./glossary.js";

/** Only words with so many uses get rows, since each row takes room. The channel finds the rest by search. */
const LEAST_USES = 1.5;
/** The share of its uses in which such a form is right as it stands, by whether a list of names has it. */
const KEPT = { word: 0.03, name: 0.5 };

const usesOf = ({ facts }: Entry): number =>
  fromCountByte(facts[Fact.Count]) + fromCountByte(facts[Fact.CleanCount]);

/** A writer has one way with all accents, so "grüße" is typed as "gruesse" or as "grusse". */
function accentless(word: string, { accents }: Language): Set<string> {
  const typedFor = (letter: string): string[] =>
    accents.flatMap(([own, typed]) => (own === letter ? [typed] : []));
  const ways = [0, -1].map((way) =>
    Array.from(word, (letter) => typedFor(letter).at(way) ?? letter).join(""),
  );
  return new Set(ways.filter((form) => form !== word));
}

/** Rows of a glossary for the language's words as they are typed with no accents, where that makes no other word. */
export function glossAccentlessForms(entries: Entries, language: Language): Glossary {
  const meanings = new Map<string, Sense[]>();
  for (const [text, entry] of language.accents.length > 0 ? entries : []) {
    if (!isTarget(entry) || entry.facts[Fact.Listing] !== Listing.Word || usesOf(entry) < LEAST_USES)
      continue;
    for (const form of accentless(text, language))
      if (!entries.get(form)?.facts[Fact.Listing])
        meanings.set(form, [...(meanings.get(form) ?? []), { text, share: usesOf(entry) }]);
  }
  return new Map(
    Array.from(meanings, ([form, words]) => {
      const kept =
        (entries.get(form)?.facts[Fact.Named] ?? Named.None) === Named.None ? KEPT.word : KEPT.name;
      const total = words.reduce((sum, { share }) => sum + share, 0);
      const senses = words.map(({ text, share }) => ({ text, share: ((1 - kept) * share) / total }));
      return [form, { gloss: Gloss.Readings, senses: [...senses, { text: form, share: kept }] }];
    }),
  );
}
