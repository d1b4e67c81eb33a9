import { type Characters, isLetter } from "./characters.js";
import { EMPHASIS_MARKS } from "./emphasis.js";

const HYPHENS = "-\u00ad‐‑";
/** What some keyboards give for an apostrophe: "didn´t". */
const ACCENTS = "‘´′`";
/** A run of these between letters cuts one word in two: "(r)etry", "(re-)enter", "im~~poss~~ible". */
const CUTS = `()[]{}«»‹›⟨⟩〈〉（）［］｛｝【】${EMPHASIS_MARKS}${HYPHENS}`;
/** After a backslash, LaTeX puts these on the next letter. */
const LATEX_ACCENTS = "\"'`^~=.";
/** The most letters that angle brackets set off in a word: "<anti>hero". */
const LONGEST_AFFIX = 4;

/** Tells a piece of a word, cut off by brackets, marks or the end of a line, from a whole one. */
export class Pieces {
  private hasTags: boolean | undefined;

  /** One serves for the line that starts at `lineStart`. */
  constructor(
    private readonly text: Characters,
    private readonly lineStart = 0,
  ) {}

  isPiece(start: number, end: number): boolean {
    const { text } = this;
    return (
      (text.has(end, HYPHENS) && text.endsLine(end + 1)) ||
      (text.has(start - 2, "\\") && text.has(start - 1, LATEX_ACCENTS)) ||
      (text.has(end, ACCENTS) && isLetter(text.kindAt(end + 1))) ||
      (text.has(start - 1, ACCENTS) && isLetter(text.kindBefore(start - 1))) ||
      this.isCut(end, 1) ||
      this.isCut(start - 1, -1) ||
      (text.has(end, "<") && this.isAffix(end, 1)) ||
      (text.has(start - 1, ">") && this.isAffix(start - 1, -1))
    );
  }

  /** Whether more of the word lies past the run from `edge`. Not so past a dash ("--") or in a link ("[a](b)"). */
  private isCut(edge: number, step: number): boolean {
    const { text } = this;
    const beyond = text.skip(edge, CUTS, step);
    if (beyond === text.skip(edge, HYPHENS, step)) return false;
    if (step > 0) return isLetter(text.kindAt(beyond)) && !text.text.startsWith("](", edge);
    return isLetter(text.kindBefore(beyond + 1));
  }

  /** "<r>etry" is cut, but "<b>thx</b>" and "thx<br>" are whole words among tags. */
  private isAffix(bracket: number, step: number): boolean {
    const { text } = this;
    let letters = 0;
    while (letters < LONGEST_AFFIX && isLetter(text.kindAt(bracket + step * (letters + 1)))) letters++;
    const other = bracket + step * (letters + 1);
    if (letters === 0 || !text.has(other, step > 0 ? ">" : "<")) return false;
    const first = Math.min(bracket, other) + 1;
    if (letters === 2 && text.has(first, "bB") && text.has(first + 1, "rR")) return false;
    this.hasTags ??= text.text.slice(this.lineStart, text.lineEnd(this.lineStart)).includes("</");
    return !this.hasTags;
  }
}
