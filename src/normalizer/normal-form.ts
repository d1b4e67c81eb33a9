import { composeClusters, type Shift } from "../text/compose.js";
import type { Edit } from "./edit.js";

/** Turns edits to `compose(input)` into edits to the input. */
export function restoreOffsets(input: string, edits: readonly Edit[]): Edit[] {
  const shifts: Shift[] = [];
  composeClusters(input, shifts);
  let passed = 0;
  const restore = (offset: number): number => {
    while (passed < shifts.length && shifts[passed].end <= offset) passed++;
    return offset + (shifts[passed - 1]?.ahead ?? 0);
  };
  return edits.map((edit) => {
    const start = restore(edit.start);
    const end = restore(edit.end);
    return { ...edit, start, end, original: input.slice(start, end) };
  });
}
