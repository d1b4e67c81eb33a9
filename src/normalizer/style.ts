import type { Rewrite } from "../decode/rewrite.js";
import { isWordLike, LetterCase, type Token, TokenClass } from "../text/token.js";
import { tokenize } from "../text/tokenizer.js";
import type { Edit } from "./edit.js";

/** How many tokens on each side may tell whether the writer is using capitals. */
const REACH = 8;
/** A long text is tokenized a window at a time: this many rewrites, and this many characters on each side. */
const WINDOW = 1024;
const MARGIN = 512;

const SMALL_LETTER = /\p{Ll}/u;
const CAPITAL = /[\p{Lu}\p{Lt}]/u;
const FIRST_CAPITAL = /^[\p{Lu}\p{Lt}]/u;
const TWO_CAPITALS = /\p{Lu}\P{Lu}*\p{Lu}/u;

/** A replacement with capitals of its own, such as an override's "iPhone", stays as written. */
function capitalise(target: string): string {
  return CAPITAL.test(target) ? target : target.replace(/\p{L}/u, (letter) => letter.toUpperCase());
}

/** The words around a run of rewrites, which must be asked about in order. */
class Surroundings {
  private readonly text: string;
  /** Where `text` starts in the whole. */
  private readonly offset: number;
  private readonly tokens: Token[];
  private readonly rewritten: Set<number>;
  private first = 0;
  private last = 0;

  constructor(whole: string, rewrites: readonly Rewrite[]) {
    this.offset = Math.max(0, rewrites[0].start - MARGIN);
    this.text = whole.slice(this.offset, rewrites[rewrites.length - 1].end + MARGIN);
    this.tokens = tokenize(this.text);
    this.rewritten = new Set(rewrites.map(({ start }) => start - this.offset));
  }

  moveTo({ start, end }: Rewrite): void {
    while (this.tokens[this.first].end <= start - this.offset) this.first++;
    this.last = this.first;
    while (this.tokens[this.last + 1]?.start < end - this.offset) this.last++;
  }

  startsSentence(): boolean {
    for (const token of this.side(-1)) {
      if (token.class === TokenClass.Stop) return true;
      if (isWordLike(token) || token.class === TokenClass.Number) return false;
    }
    return true;
  }

  /**
   * Whether the words around `original` are in capitals. Its own clause is asked first. Two capitals of its
   * own need only one side to agree; a lone capital or a digit needs both.
   */
  inCapitals(original: string): boolean {
    const emphatic = TWO_CAPITALS.test(original);
    for (const withinClause of [true, false]) {
      const votes = [this.vote(-1, withinClause), this.vote(1, withinClause)];
      if (votes.includes(true)) return emphatic || !votes.includes(false);
      if (votes.includes(false)) return false;
    }
    const others = [...this.side(-1), ...this.side(1)];
    return (
      emphatic || others.some((token) => token.case !== LetterCase.Lower && this.rewritten.has(token.start))
    );
  }

  /** The nearest word's case. Lone capitals, codes and other shorthand are in capitals in any text. */
  private vote(direction: -1 | 1, withinClause: boolean): boolean | undefined {
    for (const token of this.side(direction)) {
      if (withinClause && (token.class === TokenClass.Stop || token.class === TokenClass.Pause)) break;
      if (!isWordLike(token)) continue;
      if (SMALL_LETTER.test(this.text.slice(token.start, token.end))) return false;
      if (token.case === LetterCase.Upper && !this.rewritten.has(token.start) && !/\d/.test(token.key))
        return true;
    }
    return undefined;
  }

  private side(direction: -1 | 1): Token[] {
    return direction > 0
      ? this.tokens.slice(this.last + 1, this.last + 1 + REACH)
      : this.tokens.slice(Math.max(0, this.first - REACH), this.first).reverse();
  }
}

/** Gives each rewrite the case of its place and the text's style of apostrophe. */
export function toEdits(text: string, rewrites: readonly Rewrite[]): Edit[] {
  const edits: Edit[] = [];
  let around: Surroundings | undefined;
  let curly: boolean | undefined;
  let windowEnd = 0;
  for (let index = 0; index < rewrites.length; index++) {
    const rewrite = rewrites[index];
    const { start, end, kind, confidence } = rewrite;
    const original = text.slice(start, end);
    let replacement = rewrite.target;
    if (SMALL_LETTER.test(original)) {
      if (FIRST_CAPITAL.test(original)) replacement = capitalise(replacement);
    } else {
      if (!around || index >= windowEnd) {
        windowEnd = index + WINDOW;
        around = new Surroundings(text, rewrites.slice(Math.max(0, index - REACH), windowEnd + REACH));
      }
      around.moveTo(rewrite);
      if (around.inCapitals(original)) replacement = replacement.toUpperCase();
      else if (FIRST_CAPITAL.test(original) && around.startsSentence()) replacement = capitalise(replacement);
    }
    if (replacement.includes("'")) {
      curly ??= text.includes("’") && !/\w'\w/.test(text);
      if (curly) replacement = replacement.replaceAll("'", "’");
    }
    if (replacement !== original) edits.push({ start, end, original, replacement, kind, confidence });
  }
  return edits;
}
