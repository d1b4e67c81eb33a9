import type { Edit } from "../src/normalizer/edit.js";
import type { Excerpt } from "./excerpt.js";

/** A word that was left alone is marked if a reading is this likely. */
const LEAST_DOUBT = 0.05;

/** A span of the input that was changed, or that is in doubt. */
export interface Mark {
  start: number;
  end: number;
  original: string;
  edit: Edit | undefined;
  /** Likeliest first. They hold `edit` itself, and the readings of each span that overlaps this one. */
  readings: Edit[];
}

const likelierFirst = (a: Edit, b: Edit): number => b.confidence - a.confidence;
const isSame = (a: Edit, b: Edit): boolean =>
  a.start === b.start && a.end === b.end && a.replacement === b.replacement;

/** Marks in order, with no overlap: every edit, and then each doubt that has room, the likelier first. */
export function marksOf({ edits, suggestions }: Excerpt): Mark[] {
  const all = suggestions.flatMap(({ start, end, original, readings }) =>
    readings.map(({ replacement, kind, confidence }) => ({
      start,
      end,
      original,
      replacement,
      kind,
      confidence,
    })),
  );
  const marks: Mark[] = [];
  /** The mark over each character of the input. */
  const markAt = new Map<number, Mark>();
  const marksOver = ({ start, end }: Edit): Set<Mark> => {
    const found = new Set<Mark>();
    for (let at = start; at < end; at++) {
      const mark = markAt.get(at);
      if (mark) found.add(mark);
    }
    return found;
  };
  const add = ({ start, end, original }: Edit, edit: Edit | undefined): void => {
    const mark = { start, end, original, edit, readings: edit ? [edit] : [] };
    marks.push(mark);
    for (let at = start; at < end; at++) markAt.set(at, mark);
  };

  for (const edit of edits) add(edit, edit);
  for (const reading of all.sort(likelierFirst)) {
    if (reading.confidence >= LEAST_DOUBT && marksOver(reading).size === 0) add(reading, undefined);
  }
  for (const reading of all) {
    for (const { edit, readings } of marksOver(reading)) {
      if (!(edit && isSame(edit, reading))) readings.push(reading);
    }
  }
  for (const { readings } of marks) readings.sort(likelierFirst);
  return marks.sort((a, b) => a.start - b.start);
}
