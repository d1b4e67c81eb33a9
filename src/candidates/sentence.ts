import { Fact, Listing } from "../model/facts.js";
import type { Lexicon } from "../model/lexicon.js";
import { isWordLike, LetterCase, TokenClass } from "../text/token.js";
import type { Passage } from "./passage.js";
import { isShorthand, regionOf } from "./traits.js";

/** Prose has few of these, and code and maths have many. */
export const OPERATORS = "=(){}[]<>;|*_$\\`+^";

export function isOperator({ text, tokens }: Passage, index: number): boolean {
  return tokens[index].class === TokenClass.Code || OPERATORS.includes(text[tokens[index].start]);
}

/** The tokens of a passage from `first` up to `end`, beyond which context says nothing of them. */
export class Sentence {
  // Sums over its words.
  words = 0;
  capitals = 0;
  unlisted = 0;
  shorthand = 0;
  informality = 0;
  operators = 0;
  /** Its first word. */
  opener = -1;
  /** The shorthand in the passage's other sentences, and the sign of all its regional spellings. */
  elsewhere = 0;
  region = 0;

  constructor(
    readonly passage: Passage,
    lexicon: Lexicon,
    readonly first: number,
    readonly end: number,
  ) {
    for (let index = first; index < end; index++) {
      const [token, id] = [passage.tokens[index], passage.ids[index]];
      if (isOperator(passage, index)) this.operators++;
      if (!isWordLike(token)) continue;
      if (this.words++ === 0) this.opener = index;
      if (token.case !== LetterCase.Lower) this.capitals++;
      if (lexicon.fact(id, Fact.Listing) === Listing.None) this.unlisted++;
      if (isShorthand(lexicon, id)) this.shorthand++;
      this.informality += lexicon.fact(id, Fact.Informality);
    }
  }

  /** Whether capitals can set a token apart: they cannot where nearly every word has them. */
  caseTells(): boolean {
    return this.words < 2 || 10 * this.capitals < 8 * this.words;
  }

  /** Whether a token's capitals set it apart. The first word's first capital does not. */
  standsOut(index: number): boolean {
    const letterCase = this.passage.tokens[index].case;
    if (letterCase === LetterCase.Lower || (letterCase === LetterCase.Title && index === this.opener))
      return false;
    return this.caseTells();
  }
}

/** A sentence ends with a stop or a line break. */
export function sentencesOf(passage: Passage, lexicon: Lexicon): Sentence[] {
  const { tokens, ids } = passage;
  const sentences: Sentence[] = [];
  for (let first = 0, end = 1; end <= tokens.length; end++) {
    if (end < tokens.length && tokens[end - 1].class !== TokenClass.Stop) continue;
    sentences.push(new Sentence(passage, lexicon, first, end));
    first = end;
  }
  const shorthand = sentences.reduce((sum, sentence) => sum + sentence.shorthand, 0);
  const region = Math.sign(ids.reduce((sum, id) => sum + regionOf(lexicon, id), 0));
  for (const sentence of sentences) {
    sentence.elsewhere = shorthand - sentence.shorthand;
    sentence.region = region;
  }
  return sentences;
}
