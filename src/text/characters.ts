import { ALPHABET, CharKind, kindOf } from "./alphabet.js";

/** Questions about the characters of a text. Beyond either end of it there is only space. */
export class Characters {
  constructor(readonly text: string) {}

  kindAt(index: number): CharKind {
    return index < 0 || index >= this.text.length
      ? CharKind.Space
      : kindOf(this.text.codePointAt(index) as number);
  }

  /** The kind of the character that ends at `index`, whatever marks it carries. */
  kindBefore(index: number): CharKind {
    let at = index - 1;
    while (this.kindAt(at) === CharKind.Extend) at--;
    return this.kindAt(at > 0 && this.after(at - 1) > at ? at - 1 : at);
  }

  after(index: number): number {
    return index + ((this.text.codePointAt(index) as number) > 0xffff ? 2 : 1);
  }

  has(index: number, characters: string): boolean {
    return index >= 0 && index < this.text.length && characters.includes(this.text[index]);
  }

  /** Whether the text from `index` on starts with `word`, which is in lower case, in any case. */
  spells(index: number, word: string): boolean {
    for (let at = 0; at < word.length; at++)
      if (ALPHABET.folded[this.text.charCodeAt(index + at)] !== word.charCodeAt(at)) return false;
    return true;
  }

  /** The first index from `index` on, going by `step`, that holds none of `characters`. */
  skip(index: number, characters: string, step = 1): number {
    let end = index;
    while (this.has(end, characters)) end += step;
    return end;
  }

  isGap(index: number): boolean {
    const kind = this.kindAt(index);
    return kind === CharKind.Space || kind === CharKind.LineBreak;
  }

  startsWord(index: number): boolean {
    return isAlphanumeric(this.kindAt(index));
  }

  lineEnd(index: number): number {
    let end = index;
    while (end < this.text.length && this.kindAt(end) !== CharKind.LineBreak) end++;
    return end;
  }

  /** Whether only blanks are left of the line. */
  endsLine(index: number): boolean {
    const end = this.skip(index, " \t");
    return end >= this.text.length || this.kindAt(end) === CharKind.LineBreak;
  }
}

export const isLetter = (kind: CharKind): boolean => kind === CharKind.Letter || kind === CharKind.Capital;
export const isAlphanumeric = (kind: CharKind): boolean => isLetter(kind) || kind === CharKind.Digit;
