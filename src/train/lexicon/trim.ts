import { Fact, fromCountByte, Listing } from "../../model/facts.js";
import type { Entries, Entry } from "../../model/lexicon.js";
import { FIRST_WORD } from "../corpus/corpus.js";
import { priorOf } from "../draft.js";

/** What a use of an unlisted word counts for. Most are slips that a search finds again, or names that stay anyway. */
const UNLISTED_WORTH = 0.3;
/** An arc at shorter log-odds than these brings its target into the lexicon. */
const LEAST_PRIOR = -1;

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
