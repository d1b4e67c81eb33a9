import { Gloss } from "../../model/facts.js";
import { parseSenses } from "../../model/sense.js";
import { tidy } from "../../normalizer/entries.js";
import { fold } from "../../text/alphabet.js";
import type { WordList } from "../../train/corpus/word-list.js";
import type { Glossed } from "../../train/lexicon/glossary.js";
import { lineError } from "../files/file-errors.js";
import { readTable } from "../files/read-table.js";

/** Why a form always stays. */
const NOTES = new Map([
  ["word", Gloss.Word],
  ["name", Gloss.Name],
  ["term", Gloss.Term],
  ["noise", Gloss.Noise],
  ["slur", Gloss.Slur],
  ["foreign", Gloss.Foreign],
  ["unclear", Gloss.Unclear],
]);

/** An overrides file with the columns `original` and `readings` or `replacement`, and `note` for the forms that stay. */
export async function readGlossary(path: string): Promise<[string, Glossed][]> {
  const columns = [[/^original$/i], [/^readings$/i], [/^replacement$/i], [/^note$/i]];
  return (await readTable(path, { columns, required: 1 })).map(({ line, cells }) => {
    const [form, readings, replacement, note] = cells.map(fold);
    const senses = parseSenses(form, (readings || replacement).split("|").map(tidy).filter(Boolean));
    if (senses.length === 0)
      throw lineError(path, line, 'expected "readings" or a "replacement", under a header');
    const stays = senses.every(({ text }) => text === form);
    return [form, { gloss: stays ? (NOTES.get(note) ?? Gloss.Word) : Gloss.Readings, senses }];
  });
}

/** A dictionary does not say how often an acronym is a name or a term. */
const ACRONYM_KEPT = 0.2;

/** A dictionary's acronyms as rows of a glossary, but for those that spell a listed word. */
export function glossAcronyms(rows: readonly [string, string][], list: WordList): [string, Glossed][] {
  const phrases = new Map<string, string[]>();
  for (const [form, phrase] of rows)
    if (!list.has(form)) phrases.set(form, [...(phrases.get(form) ?? []), phrase]);
  return Array.from(phrases, ([form, readings]) => [
    form,
    { gloss: Gloss.Readings, senses: parseSenses(form, [...readings, `${form} ${ACRONYM_KEPT}`]) },
  ]);
}
