import { findTags, Shown } from "./bbcode.js";
import { Characters } from "./characters.js";
import { findEmphasis } from "./emphasis.js";
import { referenceAt } from "./references.js";

/** The soft hyphen, zero-width spaces, direction marks, the word joiner and the byte order mark. */
const INVISIBLE = /[\u00ad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/;
const MARKUP = new RegExp(`[&*_~[]|\u200c|\u200d|${INVISIBLE.source}`);
const UNITS_PER_CALL = 4096;

/** A text as its reader sees it: references decoded, and without invisible marks, BBCode and marks of emphasis. */
export class PlainText {
  text = "";
  /** Where each unit of `text` starts and ends in the source. One more start holds the source's length. */
  readonly starts: Uint32Array;
  readonly ends: Uint32Array;
  private readonly units: Uint16Array;

  /** Nothing for a text that is plain already. */
  static of(source: string): PlainText | undefined {
    return MARKUP.test(source) ? new PlainText(source) : undefined;
  }

  private constructor(source: string) {
    this.starts = new Uint32Array(source.length + 1);
    this.ends = new Uint32Array(source.length);
    this.units = new Uint16Array(source.length);
    this.decode(source);
    const decoded = new Characters(this.text);
    this.drop((index) => isInvisible(decoded, index));
    if (this.text.includes("[")) this.hideTags();
    const emphasis = findEmphasis(new Characters(this.text));
    this.drop((index) => emphasis[index] === 1);
    this.starts[this.text.length] = source.length;
  }

  private decode(source: string): void {
    let length = 0;
    for (let at = 0; at < source.length; ) {
      const { characters, end } = referenceAt(source, at) ?? { characters: source[at], end: at + 1 };
      for (let unit = 0; unit < characters.length; unit++)
        this.put(length++, characters.charCodeAt(unit), at, end);
      at = end;
    }
    this.spell(length);
  }

  private hideTags(): void {
    const shown = findTags(new Characters(this.text));
    for (let index = 0; index < shown.length; index++)
      if (shown[index] === Shown.Space) this.units[index] = 0x20;
    this.spell(shown.length);
    this.drop((index) => shown[index] === Shown.Nothing);
  }

  private drop(isDropped: (index: number) => boolean): void {
    let length = 0;
    for (let index = 0; index < this.text.length; index++)
      if (!isDropped(index)) this.put(length++, this.units[index], this.starts[index], this.ends[index]);
    if (length < this.text.length) this.spell(length);
  }

  private put(index: number, unit: number, start: number, end: number): void {
    this.units[index] = unit;
    this.starts[index] = start;
    this.ends[index] = end;
  }

  private spell(length: number): void {
    this.text = "";
    for (let at = 0; at < length; at += UNITS_PER_CALL)
      this.text += String.fromCharCode(...this.units.subarray(at, Math.min(length, at + UNITS_PER_CALL)));
  }
}

/** A soft hyphen shows at the end of a line. Joiners are part of the spelling in other scripts than Latin. */
function isInvisible(text: Characters, index: number): boolean {
  const unit = text.text[index];
  if (unit === "\u00ad") return !text.endsLine(index + 1);
  if (unit === "\u200c" || unit === "\u200d")
    return (text.isGap(index - 1) || text.text.charCodeAt(index - 1) < 0x80) && text.startsWord(index + 1);
  return INVISIBLE.test(unit);
}
