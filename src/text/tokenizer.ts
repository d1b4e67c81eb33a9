import { CharKind, fold, kindOf } from "./alphabet.js";
import { Characters, isLetter } from "./characters.js";
import { EMPHASIS_MARKS } from "./emphasis.js";
import { Pieces } from "./pieces.js";
import { PlainText } from "./plain-text.js";
import { isClosed, mayOpenQuote, QUOTES } from "./quotes.js";
import { opensTemplate, templateEnd } from "./templates.js";
import { CLASS_KEYS, LetterCase, MAX_WORD_LENGTH, type Token, TokenClass } from "./token.js";

/** Stored in each model, so that an older release refuses words that it would cut otherwise. */
export const TOKENIZER_VERSION = 3;

const APOSTROPHES = "'’";
/** Between two letters or digits, these join the parts of a compound. */
const JOINERS = "-/._\\=+*&@:~^|‐‑";
/** A word that touches one of these is part of something else: "$u", "</u>", ":p", "c++", "2%". */
const CODE_BEFORE = "$£€¥°%\\/_=<&:;*~^{";
const CODE_AFTER = "$£€¥°%\\/_=+#*@([{";
/** Before one of these or a space, the slash of "w/" is its own. */
const AFTER_SLASH = ",!?)@#$£€";
/** The most letters after the apostrophe of a contraction. */
const LONGEST_ENDING = 2;
/** Between spaces, these stand for words. */
const SIGNS = "&@#+";
const STOPS = ".!?…";
const PAUSES = ",;:-–—";
/** "-xvf" is a flag; behind one dash, a longer word is taken for prose. */
const LONGEST_FLAG = 3;
/** A passage ends with its line, with the first sentence that takes it to this many tokens, or else at twice as many. */
export const PASSAGE_TOKENS = 1024;

/** Scans `text`, the plain form of `source`. Only tokens and `covered` hold offsets in the source. */
class Scanner extends Characters {
  private tokens: Token[] = [];
  private at = 0;
  private inQuote = false;
  private covered = 0;
  private pieces = new Pieces(this);
  /** Where the last template code ended. */
  private codeEnd = -1;

  constructor(
    private readonly source: string,
    private readonly plain = PlainText.of(source),
  ) {
    super(plain?.text ?? source);
  }

  /** The next tokens, up to a passage of `enough`. None once the text has been read. */
  scan(enough: number): Token[] {
    this.tokens = [];
    while (!this.isFull(enough)) {
      if (this.plain && this.covered < this.plain.starts[this.at]) {
        this.markup(this.plain.starts[this.at]);
        continue;
      }
      if (this.at >= this.text.length) break;
      const kind = this.kindAt(this.at);
      if (kind === CharKind.Space) this.at++;
      else if (kind === CharKind.LineBreak) {
        this.lineBreak();
        if (enough !== Infinity) break;
      } else if (this.startsWord(this.at) || this.startsElision(this.at)) this.word(this.at);
      else if (this.startsTag(this.at)) this.word(this.at + 1);
      else if (this.has(this.at, "`")) this.backticks();
      else if (opensTemplate(this, this.at)) this.template();
      else this.symbols();
    }
    return this.tokens;
  }

  private isFull(enough: number): boolean {
    const count = this.tokens.length;
    return count >= enough && (count >= 2 * enough || this.tokens[count - 1].class === TokenClass.Stop);
  }

  /** What the plain text leaves out between tokens, or shows as a space, is a symbol. */
  private markup(limit: number): void {
    const start = this.covered;
    while (this.covered < limit && kindOf(this.source.charCodeAt(this.covered)) !== CharKind.Space)
      this.covered++;
    if (this.covered === start) this.covered++;
    else this.emit(start, this.covered, TokenClass.Symbol, LetterCase.Lower);
  }

  private lineBreak(): void {
    let end = this.at;
    while (this.kindAt(end) === CharKind.LineBreak) end++;
    this.inQuote = false;
    this.pieces = new Pieces(this, end);
    this.push(end, TokenClass.Stop);
  }

  private template(): void {
    this.codeEnd = templateEnd(this, this.at);
    this.push(this.codeEnd, TokenClass.Code);
  }

  /** A span runs to the next backticks on its line. A fence that text touches ("```js") takes the rest of it. */
  private backticks(): void {
    const opened = this.skip(this.at, "`");
    const closer = opened - this.at >= 3 ? "```" : "`";
    let end = opened;
    while (end < this.text.length && this.kindAt(end) !== CharKind.LineBreak && !this.spells(end, closer))
      end++;
    if (this.has(end, "`")) this.push(this.skip(end, "`"), TokenClass.Code);
    else if (closer.length > 1 && !this.isGap(opened)) this.push(end, TokenClass.Code);
    else this.push(opened, TokenClass.Symbol);
  }

  private symbols(): void {
    let end = this.at;
    let type = TokenClass.Symbol;
    do {
      if (this.has(end, STOPS)) type = TokenClass.Stop;
      else if (type === TokenClass.Symbol && this.has(end, PAUSES)) type = TokenClass.Pause;
      else if (this.has(end, QUOTES))
        this.inQuote = this.startsWord(end + 1) || (this.isGap(end - 1) && !this.isGap(end + 1));
      end = this.after(end);
    } while (
      !this.isGap(end) &&
      !this.startsWord(end) &&
      !this.startsTag(end) &&
      !this.has(end, "`") &&
      !opensTemplate(this, end)
    );
    const alone = end === this.at + 1 && this.isGap(this.at - 1) && this.isGap(end);
    this.push(end, alone && this.has(this.at, SIGNS) && this.isVerbatim(end) ? TokenClass.Word : type);
  }

  /** Scans from `first`, which is past the sigil of a handle or hashtag. */
  private word(first: number): void {
    let end = first;
    let letters = 0;
    let capitals = 0;
    let joiners = 0;
    let dotted = false;
    let slashed = false;
    let addressed = false;
    let marked = false;
    for (; ; end = this.after(end)) {
      const kind = this.kindAt(end);
      if (kind >= CharKind.Letter) {
        if (kind <= CharKind.Capital) letters++;
        if (kind === CharKind.Capital) capitals++;
      } else if (!this.startsWord(end + 1)) break;
      else if (this.has(end, JOINERS) || this.isDigitComma(end) || this.isJoiningDash(end)) {
        joiners++;
        dotted ||= this.has(end, ".");
        slashed ||= this.has(end, "/\\");
        addressed ||= this.has(end, "@");
        marked ||= this.has(end, EMPHASIS_MARKS);
      } else if (!this.has(end, APOSTROPHES) && !this.isSlippedApostrophe(end)) break;
    }
    const located = dotted && letters > 0 && (slashed || (this.has(end, "/?#") && !this.isGap(end + 1)));
    if (located || this.text.startsWith("://", end)) {
      while (!this.isGap(end)) end = opensTemplate(this, end) ? templateEnd(this, end) : end + 1;
      this.push(end, TokenClass.Link);
    } else if (first > this.at)
      this.push(end, this.has(this.at, "@") ? TokenClass.Handle : TokenClass.Hashtag);
    else if (letters === 0 && end > first + 1) this.push(end, TokenClass.Number);
    else if (dotted && addressed) this.push(end, TokenClass.Link);
    else if (
      marked ||
      this.at === this.codeEnd ||
      opensTemplate(this, end) ||
      this.pieces.isPiece(this.at, end)
    )
      this.push(end, TokenClass.Code);
    else this.finishWord(end, joiners > 0, this.caseOf(letters, capitals));
  }

  /** A last slash ("w/") or apostrophe ("goin'") belongs to the word, unless it closes a quotation. */
  private finishWord(stem: number, joined: boolean, letterCase: LetterCase): void {
    const slash =
      this.has(stem, "/") && (this.isGap(stem + 1) || (stem === this.at + 1 && this.endsSign(stem + 1)));
    const elided = this.has(stem, APOSTROPHES) && !this.inQuote && this.kindAt(stem + 1) !== CharKind.Extend;
    const end = slash || elided ? stem + 1 : stem;
    if (
      end - this.at > MAX_WORD_LENGTH ||
      (!slash && this.has(end, CODE_AFTER)) ||
      this.followsCode(end) ||
      !this.isVerbatim(end)
    ) {
      this.push(end, TokenClass.Code);
    } else this.push(end, joined || slash ? TokenClass.Compound : TokenClass.Word, letterCase);
  }

  private endsSign(index: number): boolean {
    return this.has(index, AFTER_SLASH) || (this.has(index, ".") && this.isGap(index + 1));
  }

  private followsCode(end: number): boolean {
    const before = this.at - 1;
    if (this.isGap(before)) return false;
    if (this.has(before, "-")) return end - this.at <= LONGEST_FLAG || this.has(before - 1, "-");
    if (this.has(before, ".")) return this.isGap(before - 1) || this.has(before - 1, "/\\*(");
    if (this.has(before, "([")) return this.startsWord(before - 1);
    if (!this.has(before, QUOTES)) return this.has(before, CODE_BEFORE);
    // One letter in quotes is spoken of, or is the "'n'" of "rock 'n' roll".
    const isLone = end === this.at + 1 && this.has(end, QUOTES);
    return isLone || !mayOpenQuote(this, before) || !isClosed(this, before);
  }

  private caseOf(letters: number, capitals: number): LetterCase {
    if (capitals === 0) return LetterCase.Lower;
    if (capitals === 1 && this.kindAt(this.skip(this.at, APOSTROPHES)) === CharKind.Capital)
      return LetterCase.Title;
    return capitals === letters ? LetterCase.Upper : LetterCase.Mixed;
  }

  private push(end: number, type: TokenClass, letterCase: LetterCase = LetterCase.Lower): void {
    this.covered = this.plain?.ends[end - 1] ?? end;
    this.emit(this.plain?.starts[this.at] ?? this.at, this.covered, type, letterCase);
    this.at = end;
  }

  private emit(start: number, end: number, type: TokenClass, letterCase: LetterCase): void {
    const key =
      type <= TokenClass.Compound
        ? fold(this.source.slice(start, end))
        : CLASS_KEYS[type - TokenClass.Number];
    this.tokens.push({ start, end, class: type, case: letterCase, key });
  }

  /** Whether the source has no markup within the token that would end at `end`. */
  private isVerbatim(end: number): boolean {
    return !this.plain || this.plain.ends[end - 1] - this.plain.starts[this.at] === end - this.at;
  }

  private isJoiningDash(index: number): boolean {
    return this.has(index, "–") && isLetter(this.kindBefore(index)) && isLetter(this.kindAt(index + 1));
  }

  /** "'em", "'til". */
  private startsElision(index: number): boolean {
    return (
      this.has(index, APOSTROPHES) &&
      this.isGap(index - 1) &&
      isLetter(this.kindAt(index + 1)) &&
      !isClosed(this, index)
    );
  }

  /** The semicolon is the key beside the apostrophe: "don;t". */
  private isSlippedApostrophe(index: number): boolean {
    if (!this.has(index, ";") || !isLetter(this.kindBefore(index))) return false;
    let end = index + 1;
    while (end <= index + LONGEST_ENDING && isLetter(this.kindAt(end))) end++;
    return !this.startsWord(end) && !this.has(end, ";");
  }

  private startsTag(index: number): boolean {
    return this.has(index, "@#") && this.startsWord(index + 1);
  }

  private isDigitComma(index: number): boolean {
    return (
      this.has(index, ",") &&
      this.kindAt(index - 1) === CharKind.Digit &&
      this.kindAt(index + 1) === CharKind.Digit
    );
  }
}

/** Cuts text into tokens that cover all of it but the spaces, in linear time. */
export function tokenize(text: string): Token[] {
  return new Scanner(text).scan(Infinity);
}

/** The same tokens a passage at a time. No line bears on another, and memory does not grow with the text. */
export function* passagesOf(text: string): Generator<Token[]> {
  const scanner = new Scanner(text);
  for (let tokens = scanner.scan(PASSAGE_TOKENS); tokens.length > 0; tokens = scanner.scan(PASSAGE_TOKENS))
    yield tokens;
}
