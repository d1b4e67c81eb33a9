import type { Analysis, Edit } from "../src/normalizer/edit.js";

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

type Span = Pick<Edit, "start" | "end">;

const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;
const isSame = (a: Edit, b: Edit): boolean =>
  a.start === b.start && a.end === b.end && a.replacement === b.replacement;

function markOf({ start, end, original }: Edit, edit: Edit | undefined, all: Edit[]): Mark {
  const others = all.filter((each) => overlap(each, { start, end }) && !(edit && isSame(each, edit)));
  const readings = (edit ? [edit, ...others] : others).sort((a, b) => b.confidence - a.confidence);
  return { start, end, original, edit, readings };
}

/** Marks in order, with no overlap: every edit, and then each doubt that has room, the likelier first. */
export function marksOf({ edits, suggestions }: Required<Analysis>): Mark[] {
  const all = suggestions.flatMap(({ readings, ...span }) => readings.map((each) => ({ ...span, ...each })));
  const marks = edits.map((edit) => markOf(edit, edit, all));
  const doubts = all.filter(({ confidence }) => confidence >= LEAST_DOUBT);
  for (const doubt of doubts.sort((a, b) => b.confidence - a.confidence)) {
    if (!marks.some((mark) => overlap(mark, doubt))) marks.push(markOf(doubt, undefined, all));
  }
  return marks.sort((a, b) => a.start - b.start);
}
