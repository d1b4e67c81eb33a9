import { Fact, Gloss, Listing } from "../model/facts.js";
import { UNKNOWN } from "../model/word-ids.js";
import { type Chooser, NONE, wordsOf } from "./choose-language.js";
import type { Model } from "./model.js";

/** In nats: the odds that each sort of word gives of a line being in another language, and the odds that it needs. */
const ODDS = { foreign: 3, unknown: 0.5, listed: -1, needed: 3.5 };

/** Whether a model was told the commonest words of other languages. */
export const knowsForeignWords = ({ info }: Model): boolean => "otherLanguages" in info.sources;

/**
 * Keeps from a lone model the lines that are full of other languages' words. The decoder cannot tell a close language
 * from typos, since Portuguese is spelt much as Spanish is misspelt.
 */
export class ForeignLines implements Chooser {
  constructor(private readonly model: Model) {}

  choose(line: string): number {
    const { lexicon } = this.model;
    let odds = 0;
    for (const word of wordsOf(line)) {
      const id = lexicon.find(word);
      if (id === UNKNOWN) odds += ODDS.unknown;
      else if (lexicon.fact(id, Fact.Listing) === Listing.Word) odds += ODDS.listed;
      else if (lexicon.fact(id, Fact.Gloss) === Gloss.Foreign) odds += ODDS.foreign;
    }
    return odds >= ODDS.needed ? NONE : 0;
  }
}
