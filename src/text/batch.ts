import { LonghandError } from "../errors.js";

/** Texts laid end to end, and where each ends, so that many cross to the addon in one call. */
export interface Batch {
  texts: string;
  ends: Uint32Array;
}

/** The longest line or record, in UTF-16 units. */
export const MAX_LINE_LENGTH = 16_000_000;

/** V8's strings end a little under 2^29 units. */
const MAX_BATCH_UNITS = 500_000_000;

export function toBatch(texts: readonly string[]): Batch {
  const ends = new Uint32Array(texts.length);
  let end = 0;
  for (let index = 0; index < texts.length; index++) {
    end += texts[index].length;
    ends[index] = end;
  }
  if (end > MAX_BATCH_UNITS)
    throw new LonghandError("LIMIT", `a batch holds at most ${MAX_BATCH_UNITS} characters`);
  return { texts: texts.join(""), ends };
}

export function textAt({ texts, ends }: Batch, index: number): string {
  return texts.slice(index === 0 ? 0 : ends[index - 1], ends[index]);
}

/** A copy to keep for long. A slice would keep alive the whole batch that it was cut from. */
export function detached(slice: string): string {
  // Slicing a joined string first copies its parts into one new string.
  return ` ${slice}`.slice(1);
}

/** The text's UTF-16 units. */
export function unitsOf(text: string): Uint16Array {
  return new Uint16Array(text.length).map((_, index) => text.charCodeAt(index));
}
