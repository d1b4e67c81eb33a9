import { compose, composeClusters, type Shift } from "../text/compose.js";
import { STEP_LENGTH, type Steps } from "./steps.js";

/** As long as `compose` can pass whole, with room for the cluster that a cut would split. */
const PIECE_LENGTH = 1920;
const CLUSTER_TAIL = /[\p{M}\u1160-\u11ff]{0,30}/uy;

/** The text in normal form C. Adds to `shifts` how its offsets differ from the input's. */
export function* composeInSteps(input: string, shifts: Shift[]): Steps<string> {
  let text = "";
  for (let start = 0, end = 0; start < input.length; start = end) {
    end = start + PIECE_LENGTH;
    if ((input.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    CLUSTER_TAIL.lastIndex = end;
    end += CLUSTER_TAIL.exec(input)?.[0].length ?? 0;

    const piece = input.slice(start, end);
    const own: Shift[] = [];
    const composed = compose(piece) === piece ? piece : composeClusters(piece, own);
    for (const shift of own)
      shifts.push({ end: text.length + shift.end, ahead: start - text.length + shift.ahead });
    text += composed;
    if (end % STEP_LENGTH < start % STEP_LENGTH) yield;
  }
  return text;
}

/** Turns offsets in the composed text into offsets in the input. It is quick if each is near the last. */
export function offsetRestorer(shifts: readonly Shift[]): (offset: number) => number {
  let passed = 0;
  return (offset) => {
    while (passed < shifts.length && shifts[passed].end <= offset) passed++;
    while (passed > 0 && shifts[passed - 1].end > offset) passed--;
    return offset + (passed > 0 ? shifts[passed - 1].ahead : 0);
  };
}
