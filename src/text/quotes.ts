import { CharKind } from "./alphabet.js";
import { type Characters, isAlphanumeric } from "./characters.js";

export const QUOTES = "'’‘";
/** These may stand between a space and the mark that opens a quotation. */
const BEFORE_OPENER = '(["“';

/** Whether a mark is where a quotation starts in prose. Not so in "f('a')", "x = 'a'" or "(s)'s". */
export function mayOpenQuote(text: Characters, at: number): boolean {
  const before = text.skip(at - 1, BEFORE_OPENER, -1);
  return (text.isGap(before) || text.has(before, ">—")) && !text.has(text.skip(before, " ", -1), "=");
}

/** The mark of "goin'" stands for a letter. That of "again'" cannot. */
function mayElide(text: Characters, at: number): boolean {
  return text.text.startsWith("in", at - 2) && text.startsWord(at - 3) && !text.has(at - 3, "a");
}

/** Whether the next mark on the line closes the one at `opener`. If not, that is an apostrophe: "'em". */
export function isClosed(text: Characters, opener: number): boolean {
  let isOneWord = true;
  for (let at = opener + 1; at < text.text.length && text.kindAt(at) !== CharKind.LineBreak; at++) {
    if (text.isGap(at)) isOneWord = false;
    if (!text.has(at, QUOTES)) continue;
    if (!text.startsWord(at + 1)) {
      if (isOneWord || !mayElide(text, at)) return true;
    } else if (!isAlphanumeric(text.kindBefore(at))) return false;
  }
  return false;
}
