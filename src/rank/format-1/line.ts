import type { Passage } from "../../candidates/passage.js";
import { wordsOf } from "../../candidates/reading.js";
import { isShorthand } from "../../candidates/sentence.js";
import { Fact, Listing } from "../../model/facts.js";
import type { Lexicon } from "../../model/lexicon.js";
import { SENTENCE_END } from "../../model/word-ids.js";
import { isWordLike, LetterCase, type Token, TokenClass } from "../../text/token.js";

export const LOOK_BACK = 4;

/** A passage as format 1 reads it: all one context, whatever its sentences. */
export class Line {
  readonly tokens: readonly Token[];
  readonly ids: readonly number[];
  /** The text with its usual rewrites made, as the language model's context, closed by SENTENCE_END. */
  readonly context: number[] = [];
  /** Where each token starts in `context`, and where the last ends. */
  readonly contextStart: number[] = [];

  // Sums over the words.
  words = 0;
  unlisted = 0;
  shorthand = 0;
  informality = 0;
  capitals = 0;

  constructor({ tokens, ids }: Passage, lexicon: Lexicon) {
    this.tokens = tokens;
    this.ids = ids;
    this.tokens.forEach((token, index) => {
      const id = this.ids[index];
      const rewritten = isShorthand(lexicon, id);
      this.contextStart.push(this.context.length);
      this.context.push(...(rewritten ? wordsOf(lexicon, lexicon.target(lexicon.firstArc(id))) : [id]));
      if (!isWordLike(token)) return;
      this.words++;
      if (lexicon.fact(id, Fact.Listing) === Listing.None) this.unlisted++;
      if (rewritten) this.shorthand++;
      if (token.case !== LetterCase.Lower) this.capitals++;
      this.informality += lexicon.fact(id, Fact.Informality);
    });
    this.contextStart.push(this.context.length);
    this.context.push(SENTENCE_END);
  }

  /** Whether a token's capitals set it apart: they do not where nearly every word has them. */
  caseTells(): boolean {
    return this.words < 2 || 10 * this.capitals < 8 * this.words;
  }

  /** Whether no word comes before the token in its sentence, or since the handle that it is addressed to. */
  opensSentence(index: number): boolean {
    for (let at = index - 1; at >= 0 && at >= index - LOOK_BACK; at--) {
      if (this.tokens[at].class === TokenClass.Stop || this.tokens[at].class === TokenClass.Handle)
        return true;
      if (isWordLike(this.tokens[at])) return false;
    }
    return true;
  }
}
