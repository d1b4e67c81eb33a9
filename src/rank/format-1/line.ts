import type { Passage } from "../../candidates/passage.js";
import { wordsOf } from "../../candidates/reading.js";
import { Sentence } from "../../candidates/sentence.js";
import { isShorthand } from "../../candidates/traits.js";
import type { Lexicon } from "../../model/lexicon.js";
import { SENTENCE_END } from "../../model/word-ids.js";
import { isWordLike, TokenClass } from "../../text/token.js";

export const LOOK_BACK = 4;

/** A passage as format 1 reads it: all one context, whatever its sentences. */
export class Line extends Sentence {
  /** The text with its usual rewrites made, as the language model's context, closed by SENTENCE_END. */
  readonly context: number[] = [];
  /** Where each token starts in `context`, and where the last ends. */
  readonly contextStart: number[] = [];

  constructor(passage: Passage, lexicon: Lexicon) {
    super(passage, lexicon, 0, passage.tokens.length);
    for (const id of passage.ids) {
      this.contextStart.push(this.context.length);
      if (isShorthand(lexicon, id))
        this.context.push(...wordsOf(lexicon, lexicon.target(lexicon.firstArc(id))));
      else this.context.push(id);
    }
    this.contextStart.push(this.context.length);
    this.context.push(SENTENCE_END);
  }

  /** Whether no word comes before the token in its sentence, or since the handle that it is addressed to. */
  opensSentence(index: number): boolean {
    for (let at = index - 1; at >= 0 && at >= index - LOOK_BACK; at--) {
      const token = this.passage.tokens[at];
      if (token.class === TokenClass.Stop || token.class === TokenClass.Handle) return true;
      if (isWordLike(token)) return false;
    }
    return true;
  }
}
