import { CharKind } from "./alphabet.js";
import { type Characters, isAlphanumeric } from "./characters.js";

export const EMPHASIS_MARKS = "*_~";
// Beside these, marks are paths, patterns or arithmetic: "/*", "*.txt", "(a)*(b)".
const NOT_BEFORE_OPENER = "/\\$@#=<)]";
const NOT_AFTER_OPENER = "/\\.,;:=)]";
const NOT_BEFORE_CLOSER = "/\\([";
const NOT_AFTER_CLOSER = "/\\$@#=`([{";

function opens(text: Characters, start: number, end: number): boolean {
  if (text.isGap(end) || text.has(end, NOT_AFTER_OPENER)) return false;
  return !isAlphanumeric(text.kindBefore(start)) && !text.has(start - 1, NOT_BEFORE_OPENER);
}

function closes(text: Characters, start: number, end: number): boolean {
  if (text.isGap(start - 1) || text.has(start - 1, NOT_BEFORE_CLOSER)) return false;
  return !text.startsWord(end) && !text.has(end, NOT_AFTER_CLOSER);
}

const isDoubled = (text: Characters, index: number, mark: string): boolean =>
  text.has(index, mark) && (text.has(index - 1, mark) || text.has(index + 1, mark));

/** 1 for each mark that is paired with another around a word or phrase of one line. */
export function findEmphasis(text: Characters): Uint8Array {
  const paired = new Uint8Array(text.text.length);
  const waiting: number[][] = [[], [], []];
  let lastGap = -1;
  for (let start = 0; start < paired.length; ) {
    const end = text.skip(start, EMPHASIS_MARKS);
    if (end === start) {
      if (text.kindAt(start) === CharKind.LineBreak) for (const openers of waiting) openers.length = 0;
      if (text.isGap(start)) lastGap = start;
      start++;
      continue;
    }
    const opening = opens(text, start, end);
    const closing = closes(text, start, end);
    const followsWord = isAlphanumeric(text.kindBefore(start));
    for (; start < end; start++) {
      if (text.has(start, "~") && !isDoubled(text, start, "~")) continue;
      const openers = waiting[EMPHASIS_MARKS.indexOf(text.text[start])];
      const opener = closing ? openers.pop() : undefined;
      if (opener === undefined) {
        if (opening) openers.push(start);
        continue;
      }
      // One word between double underscores is far more often a name in a program: "__init__".
      const isName = followsWord && opener > lastGap && isDoubled(text, opener, "_");
      if (!isName) paired[opener] = paired[start] = 1;
    }
  }
  return paired;
}
