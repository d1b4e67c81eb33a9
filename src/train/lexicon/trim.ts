import { openTables } from "../../lm/language-model.js";
import { ArcFlag, Fact, fromCountByte, Gloss, Listing, WordFlag } from "../../model/facts.js";
import type { Arc, Entries, Entry } from "../../model/lexicon.js";
import { editsBetween } from "../../rank/likeness.js";
import { FIRST_WORD } from "../corpus/corpus.js";
import { type Draft, hasFlag, hasWordFlag, priorOf } from "../draft.js";

/** What a use of an unlisted word counts for. Most are slips that a search finds again, or names that stay anyway. */
const UNLISTED_WORTH = 0.3;
/** An arc at shorter log-odds than these brings its target into the lexicon. */
const LEAST_PRIOR = -1;
/** A form that labels have less often is worth no entry for that alone. */
const LEAST_LABELS = 2.5;

/** A smaller lexicon, and each old id's place in it, which is UNKNOWN for a word that was left out. */
export interface Trimmed {
  entries: Entries;
  newIdOf: Uint32Array;
}

function worthOf({ facts }: Entry): number {
  const uses = fromCountByte(facts[Fact.Count]) + fromCountByte(facts[Fact.CleanCount]);
  return facts[Fact.Listing] === Listing.None ? UNLISTED_WORTH * uses : uses;
}

/** Keeps the `most` words that are worth most, every phrase made of those, and the targets that they likely mean. */
export function trim(all: Entries, most: number): Trimmed {
  const texts = [...all.keys()];
  const ranked = [...all]
    .filter(([text]) => !text.includes(" "))
    .sort((a, b) => worthOf(b[1]) - worthOf(a[1]));
  const words = new Set([...texts.slice(0, FIRST_WORD), ...ranked.slice(0, most).map(([word]) => word)]);
  for (const [, { arcs }] of ranked.slice(0, most)) {
    for (const arc of arcs.filter((each) => priorOf(each) > LEAST_PRIOR))
      for (const word of arc.target.split(" ")) words.add(word);
  }
  const isKept = (text: string): boolean => text.split(" ").every((word) => words.has(word));
  const entries: Entries = new Map();
  const newIdOf = new Uint32Array(texts.length);
  texts.forEach((text, id) => {
    if (!isKept(text)) return;
    const { facts, arcs } = all.get(text) as Entry;
    newIdOf[id] = entries.size;
    entries.set(text, { facts, arcs: arcs.filter(({ target }) => isKept(target)) });
  });
  return { entries, newIdOf };
}

/** Whether an entry says something that a search for its form would not find again. */
function isWorthRoom(text: string, entry: Entry): boolean {
  const { facts, arcs } = entry;
  const isFarSlip = (arc: Arc): boolean =>
    hasFlag(arc, ArcFlag.Attested) && editsBetween(text, arc.target) > 1;
  return (
    text.includes(" ") ||
    hasWordFlag(entry, WordFlag.Target | WordFlag.OpensMerge | WordFlag.Spared | WordFlag.Banned) ||
    facts[Fact.Gloss] === Gloss.Readings ||
    fromCountByte(facts[Fact.GoldCount]) >= LEAST_LABELS ||
    arcs.some(isFarSlip)
  );
}

/** For a small model: drops the entries that a glossary, labels and lists added to little purpose. */
export function shed({ entries, lm }: Draft): void {
  const modelled = lm.length > 0 ? openTables(lm).vocabularySize : 0;
  const spare = [...entries].slice(Math.max(FIRST_WORD, modelled)).filter((each) => !isWorthRoom(...each));
  const needed = new Set(
    [...entries].flatMap(([text, { arcs }]) =>
      [...(text.includes(" ") ? [text] : []), ...arcs.map(({ target }) => target)].flatMap((each) =>
        each.split(" "),
      ),
    ),
  );
  for (const [text] of spare) if (!needed.has(text)) entries.delete(text);
}
