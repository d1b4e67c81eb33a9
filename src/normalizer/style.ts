import { ENGLISH_ORTHOGRAPHY } from "../decode/orthography.js";
import type { Rewrite } from "../decode/rewrite.js";
import { isWordLike, LetterCase, type Token, TokenClass } from "../text/token.js";
import { tokenize } from "../text/tokenizer.js";
import type { Source } from "./source.js";

/** How many tokens on each side may tell whether the writer is using capitals. */
const REACH = 8;
/** A long text is tokenized a window at a time: this many rewrites or characters, and a margin on each side. */
const WINDOW = 1024;
const WINDOW_LENGTH = 1 << 15;
const MARGIN = 512;

const SMALL_LETTER = /\p{Ll}/u;
const CAPITAL = /[\p{Lu}\p{Lt}]/u;
const FIRST_CAPITAL = /^['’]?[\p{Lu}\p{Lt}]/u;
const TWO_CAPITALS = /\p{Lu}\P{Lu}*\p{Lu}/u;

/** A plain word with small letters, one space before or after `lastIndex`. */
const WORD_BEFORE = /(?<=(?:^| )[A-Z]?[a-z]{1,30} )/y;
const WORD_AFTER = / [A-Z]?[a-z]{1,30}[,.!?]?(?: |$)/y;

type Starts = Pick<ReadonlySet<number>, "has">;

/** What a form may run into, and a word in its place must not: "w/friends", "w/$5", "pos2", and before it, "2wks". */
const RUN_INTO = /(?<=\/)[\p{L}\p{N}@#$£€]|[A-Za-z\d]/uy;
const RUN_FROM = /(?<=[A-Za-z\d])/y;

function matchesAt(pattern: RegExp, text: string, index: number): boolean {
  pattern.lastIndex = index;
  return pattern.test(text);
}

/** A replacement with capitals of its own, such as an override's "iPhone", stays as written. */
function capitalise({ target, orthography = ENGLISH_ORTHOGRAPHY }: Rewrite): string {
  return CAPITAL.test(target) ? target : target.replace(/\p{L}/u, (letter) => orthography.toCapitals(letter));
}

/** The words around a run of rewrites, which must be asked about in order. */
class Surroundings {
  private readonly text: string;
  /** Where `text` starts in the whole. */
  private readonly offset: number;
  private readonly tokens: Token[];
  /** Where the edits start in the whole. */
  private readonly edited: Starts;
  private first = 0;
  private last = 0;

  constructor(whole: string, rewrites: readonly Rewrite[], edited?: Starts) {
    this.offset = Math.max(0, rewrites[0].start - MARGIN);
    this.text = whole.slice(this.offset, rewrites[rewrites.length - 1].end + MARGIN);
    this.tokens = tokenize(this.text);
    this.edited = edited ?? new Set(rewrites.map(({ start }) => start));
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
    return emphatic || others.some((token) => token.case !== LetterCase.Lower && this.isEdited(token));
  }

  /** The nearest word's case. Lone capitals, codes and other shorthand are in capitals in any text. */
  private vote(direction: -1 | 1, withinClause: boolean): boolean | undefined {
    for (const token of this.side(direction)) {
      if (withinClause && (token.class === TokenClass.Stop || token.class === TokenClass.Pause)) break;
      if (!isWordLike(token)) continue;
      if (SMALL_LETTER.test(this.text.slice(token.start, token.end))) return false;
      if (token.case === LetterCase.Upper && !this.isEdited(token) && !/\d/.test(token.key)) return true;
    }
    return undefined;
  }

  private isEdited({ start }: Token): boolean {
    return this.edited.has(start + this.offset);
  }

  private side(direction: -1 | 1): Token[] {
    return direction > 0
      ? this.tokens.slice(this.last + 1, this.last + 1 + REACH)
      : this.tokens.slice(Math.max(0, this.first - REACH), this.first).reverse();
  }
}

/** Gives each of a text's rewrites the case of its place and the text's style of apostrophe. */
class TextStyler {
  private around: Surroundings | undefined;
  private windowEnd = 0;
  private hasCapitals: boolean | undefined;
  private curly: boolean | undefined;

  constructor(
    private readonly text: string,
    private readonly rewrites: readonly Rewrite[],
    private readonly edited?: Starts,
  ) {}

  /** Ask in rising order. */
  replacementOf(index: number): string {
    const { text } = this;
    const { start, end, target, orthography } = this.rewrites[index];
    const isRunFrom = text[start - 1] !== " " && matchesAt(RUN_FROM, text, start) && /^\p{L}/u.test(target);
    const isRunInto = text[end] !== " " && matchesAt(RUN_INTO, text, end) && /[\p{L}\p{N}]$/u.test(target);
    const cased = this.inCase(index);
    const replacement =
      (isRunFrom ? " " : "") + (orthography?.withNouns(cased) ?? cased) + (isRunInto ? " " : "");
    if (!replacement.includes("'")) return replacement;
    this.curly ??= this.text.includes("’") && !/\w'\w/.test(this.text);
    return this.curly ? replacement.replaceAll("'", "’") : replacement;
  }

  /** Tokenizing costs more than decoding does, so the commonest cases are settled without it. */
  private inCase(index: number): string {
    const { text } = this;
    const rewrite = this.rewrites[index];
    const { start, end, target, orthography = ENGLISH_ORTHOGRAPHY } = rewrite;
    if (text[start] >= "a" && text[start] <= "z") return target;
    const original = text.slice(start, end);
    if (SMALL_LETTER.test(original)) return FIRST_CAPITAL.test(original) ? capitalise(rewrite) : target;
    this.hasCapitals ??= CAPITAL.test(text);
    if (!this.hasCapitals) return target;

    const before = matchesAt(WORD_BEFORE, text, start);
    const after = matchesAt(WORD_AFTER, text, end);
    if (before && (after || end === text.length || !TWO_CAPITALS.test(original))) return target;
    if (after && start === 0) return FIRST_CAPITAL.test(original) ? capitalise(rewrite) : target;

    const around = this.surroundingsOf(index);
    if (around.inCapitals(original)) return orthography.toCapitals(target);
    return FIRST_CAPITAL.test(original) && around.startsSentence() ? capitalise(rewrite) : target;
  }

  private surroundingsOf(index: number): Surroundings {
    const rewrite = this.rewrites[index];
    if (!this.around || index >= this.windowEnd) {
      const within = (length: number) => (other: Rewrite) => Math.abs(other.start - rewrite.start) < length;
      const served = this.rewrites.slice(index, index + WINDOW).filter(within(WINDOW_LENGTH));
      this.windowEnd = index + served.length;
      const near = this.rewrites.slice(Math.max(0, index - REACH), this.windowEnd + REACH);
      this.around = new Surroundings(this.text, near.filter(within(WINDOW_LENGTH + MARGIN)), this.edited);
    }
    this.around.moveTo(rewrite);
    return this.around;
  }
}

const isLineEnd = (unit: string): boolean => unit === "\n" || unit === "\r";

/** Styles each line of plain text by itself, and a document of markup as a whole. */
export class Styler {
  private styler: TextStyler | undefined;
  /** The rewrites that `styler` serves. */
  private first = 0;
  private end = 0;

  /** If the rewrites are only possible ones, `edited` holds the starts of those that are made. */
  constructor(
    private readonly source: Source,
    private readonly rewrites: readonly Rewrite[],
    private readonly edited?: Starts,
  ) {
    const { text, prose } = source;
    if (!prose && (text.includes("\n") || text.includes("\r"))) return;
    this.styler = new TextStyler(text, rewrites, edited);
    this.end = rewrites.length;
  }

  /** Ask in rising order. */
  replacementOf(index: number): string {
    if (!this.styler || index >= this.end) this.styler = this.stylerOfLine(index);
    return this.styler.replacementOf(index - this.first);
  }

  private stylerOfLine(index: number): TextStyler {
    const { source, rewrites, edited } = this;
    let { start: from, end: to } = rewrites[index];
    while (from > 0 && !isLineEnd(source.text[from - 1])) from--;
    while (to < source.text.length && !isLineEnd(source.text[to])) to++;
    this.first = index;
    this.end = index + 1;
    while (rewrites[this.end]?.end <= to) this.end++;
    const moved = rewrites
      .slice(index, this.end)
      .map((rewrite) => ({ ...rewrite, start: rewrite.start - from, end: rewrite.end - from }));
    return new TextStyler(
      source.text.slice(from, to),
      moved,
      edited && { has: (start) => edited.has(start + from) },
    );
  }
}
