/** The most characters that are decoded, or shown with marks, at once. */
export const PART_LENGTH = 5000;

export interface Part {
  start: number;
  text: string;
}

/** The best places for a cut, best first. */
const BREAKS = ["\n", ". ", " "];

function lengthOfPart(text: string, start: number): number {
  const most = text.slice(start, start + PART_LENGTH);
  if (start + most.length === text.length) return most.length;
  for (const mark of BREAKS) {
    const at = most.lastIndexOf(mark);
    if (at >= PART_LENGTH / 2) return at + mark.length;
  }
  return /[\ud800-\udbff]/.test(most.slice(-1)) ? most.length - 1 : most.length;
}

/** Cuts a text into one or more parts: between lines if it can, and never within a surrogate pair. */
export function partsOf(text: string): Part[] {
  const parts: Part[] = [];
  let start = 0;
  do {
    const end = start + lengthOfPart(text, start);
    parts.push({ start, text: text.slice(start, end) });
    start = end;
  } while (start < text.length);
  return parts;
}
