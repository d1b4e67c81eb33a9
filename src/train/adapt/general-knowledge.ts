import type { PackedTables } from "../../candidates/tables.js";
import { Readings } from "../../decode/readings.js";
import { Fact, fromCountByte, Listing, SCORE_PER_NAT } from "../../model/facts.js";
import { Lexicon } from "../../model/lexicon.js";
import { GENERAL_SIZE, type GeneralKnowledge } from "./shorthand.js";

/** What a model knows. The lists of words are copied out of its lexicon, as they are asked for very often. */
export function generalKnowledgeOf(tables: PackedTables): GeneralKnowledge {
  const lexicon = new Lexicon(tables.lexicon);
  const listed = new Set<string>();
  const counts = new Map<string, number>();
  let total = 0;
  for (let id = 0; id < lexicon.size; id++) {
    const word = lexicon.word(id);
    const count = fromCountByte(lexicon.fact(id, Fact.Count));
    if (lexicon.fact(id, Fact.Listing) !== Listing.None) listed.add(word);
    if (count > 0) counts.set(word, count);
    if (!word.includes(" ")) total += count;
  }
  const readings = new Readings(tables);
  const count = (word: string): number => ((counts.get(word) ?? 0) * GENERAL_SIZE) / (total || 1);
  return {
    isListed: (word) => listed.has(word),
    isName: (word) => lexicon.fact(lexicon.find(word), Fact.Listing) === Listing.Name,
    listedWords: () => listed,
    count,
    cleanCount: (word) =>
      count(word) * Math.exp(-lexicon.fact(lexicon.find(word), Fact.Noisiness) / SCORE_PER_NAT),
    readings: (word) => readings.of(word),
  };
}
