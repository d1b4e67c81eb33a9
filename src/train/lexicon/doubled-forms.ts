import { Fact, fromCountByte, Gloss, Listing } from "../../model/facts.js";
import type { Entries } from "../../model/lexicon.js";
import type { Language } from "../../text/language.js";
import type { Glossary, Glossed } from "./glossary.js";

/**
 * A word with so many uses may be doubled by the sign, or with a space for its hyphen, though no text shows it so.
 * A share of such forms are right: "windows2", and a word that ends one clause and starts the next.
 */
const SIGNED = { uses: 8, kept: 0.1 };
const SPACED = { uses: 60, kept: 0.3 };
/** A shorter stem makes a code: "u2", "co2". */
const SHORTEST_STEM = 3;

/** Rows of a glossary for the words that are written with the language's sign of doubling: "anak2", "temen2nya". */
export function glossDoubledForms(entries: Entries, glossary: Glossary, language: Language): Glossary {
  const { doubling, inflections } = language;
  const rows = new Map<string, Glossed>();
  if (doubling === "") return rows;
  const meaningOf = (stem: string): string | undefined => {
    const { gloss, senses = [] } = glossary.get(stem) ?? {};
    if (gloss === Gloss.Readings)
      return senses.find(({ text, share }) => share > 0.5 && !text.includes(" "))?.text;
    return gloss === Gloss.Word || entries.get(stem)?.facts[Fact.Listing] === Listing.Word ? stem : undefined;
  };
  const add = (form: string, stem: string, ending: string, kept: number): void => {
    const word = stem.length >= SHORTEST_STEM ? meaningOf(stem) : undefined;
    if (!word || !/^\p{L}+$/u.test(stem + word)) return;
    const senses = [
      { text: `${word}-${word}${ending}`, share: 1 - kept },
      { text: form, share: kept },
    ];
    rows.set(form, { gloss: Gloss.Readings, senses });
  };
  for (const [form, { facts }] of entries) {
    const [stem, ending] = form.split(doubling);
    const uses = fromCountByte(facts[Fact.Count]) + fromCountByte(facts[Fact.CleanCount]);
    if (ending === "" || inflections.includes(ending)) add(form, stem, ending, SIGNED.kept);
    if (uses >= SIGNED.uses) add(form + doubling, form, "", SIGNED.kept);
    if (uses >= SPACED.uses) add(`${form} ${form}`, form, "", SPACED.kept);
  }
  return rows;
}
