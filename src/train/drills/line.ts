import { fold } from "../../text/alphabet.js";
import { isWordLike, LetterCase, type Token, TokenClass } from "../../text/token.js";
import { tokenize } from "../../text/tokenizer.js";
import type { Label, Labelled } from "../labels.js";

export function inCase(word: string, letterCase: LetterCase): string {
  if (letterCase === LetterCase.Upper) return word.toUpperCase();
  return letterCase === LetterCase.Lower ? word : word.charAt(0).toUpperCase() + word.slice(1);
}

interface Change {
  end: number;
  written: string;
  /** Undefined if what is written is right too. */
  meant: string | undefined;
}

/** A line of right text, whose tokens can be written otherwise, each at most once. */
export class Line {
  readonly tokens: Token[];
  private readonly changes = new Map<number, Change>();
  private readonly taken = new Set<number>();
  private readonly doubted = new Set<number>();

  constructor(readonly text: string) {
    this.tokens = tokenize(text);
  }

  /** The places of the words that are still as they were. */
  free(): number[] {
    return [...this.tokens.keys()].filter((at) => isWordLike(this.tokens[at]) && !this.taken.has(at));
  }

  /** Whether a token has capitals that the start of a sentence, or its being "I", does not account for. */
  isNamed(at: number): boolean {
    const { case: letterCase, key } = this.tokens[at];
    const opens = at === 0 || this.tokens[at - 1].class === TokenClass.Stop;
    return (
      letterCase !== LetterCase.Lower && !(letterCase === LetterCase.Title && (opens || /^i('|$)/.test(key)))
    );
  }

  /** The keys of `length` free words from `at`, if single spaces part them. */
  phraseAt(at: number, length: number): string | undefined {
    const tokens = this.tokens.slice(at, at + length);
    if (
      tokens.length < length ||
      tokens.some((token, index) => !isWordLike(token) || this.taken.has(at + index))
    )
      return undefined;
    const phrase = tokens.map(({ key }) => key).join(" ");
    return fold(this.text.slice(tokens[0].start, tokens[length - 1].end)) === phrase ? phrase : undefined;
  }

  /** Writes `form` for the words of `meant` from `at`, in their case unless another is given. */
  miswrite(at: number, meant: string, form: string, letterCase = this.tokens[at].case): void {
    if (form !== meant) this.change(at, meant.split(" ").length, inCase(form, letterCase), meant);
  }

  /** Puts another right word in a token's place. */
  replace(at: number, form: string): void {
    this.change(at, 1, inCase(form, this.tokens[at].case), undefined);
  }

  /** Says that a token may be a mistake of the line's own writer. */
  doubt(at: number): void {
    this.taken.add(at);
    this.doubted.add(at);
  }

  /** `restyle` must not change a text's length. */
  toLabelled(restyle: (text: string) => string): Labelled {
    const labels: Label[] = [];
    const doubted: number[] = [];
    let [text, copied] = ["", 0];
    this.tokens.forEach(({ start }, at) => {
      if (this.doubted.has(at)) doubted.push(text.length + start - copied);
      const change = this.changes.get(at);
      if (!change) return;
      text += this.text.slice(copied, start);
      const { written, meant: target } = change;
      if (target)
        labels.push({ start: text.length, end: text.length + written.length, source: fold(written), target });
      text += written;
      copied = change.end;
    });
    text += this.text.slice(copied);
    const styled = restyle(text);
    return { text: styled.length === text.length ? styled : text, labels, doubted };
  }

  private change(at: number, length: number, written: string, meant: string | undefined): void {
    this.changes.set(at, { end: this.tokens[at + length - 1].end, written, meant });
    for (let index = at; index < at + length; index++) this.taken.add(index);
  }
}
