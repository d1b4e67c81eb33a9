/** A count stays here once it gets here. */
export const MAX_COUNT = 2 ** 32 - 1;
const MOST_DIGIT_BITS = 11;

/**
 * Sorts records of `width` fields by their first `keys`, with a radix sort. Records with the same keys become
 * one, whose last field is the sum of theirs. Returns how many fields are left. `spare` is as long as `records`.
 */
export function sortRecords(records: Uint32Array, spare: Uint32Array, width: number, keys: number): number {
  let [from, to] = [records, spare];
  for (let key = keys - 1; key >= 0; key--) {
    let used = 0;
    for (let at = key; at < from.length; at += width) used |= from[at];
    const bits = 32 - Math.clz32(used);
    const digitBits = Math.ceil(bits / Math.ceil(bits / MOST_DIGIT_BITS));
    for (let shift = 0; shift < bits; shift += digitBits) {
      distribute(from, to, width, key, shift, 2 ** digitBits - 1);
      [from, to] = [to, from];
    }
  }
  return combine(from, records, width, keys);
}

/** A stable sort by one digit of one field. */
function distribute(
  from: Uint32Array,
  to: Uint32Array,
  width: number,
  key: number,
  shift: number,
  mask: number,
): void {
  const free = new Uint32Array(mask + 2);
  for (let at = key; at < from.length; at += width) free[((from[at] >>> shift) & mask) + 1] += width;
  for (let digit = 1; digit <= mask; digit++) free[digit] += free[digit - 1];
  for (let at = 0; at < from.length; at += width) {
    const digit = (from[at + key] >>> shift) & mask;
    const place = free[digit];
    free[digit] += width;
    for (let field = 0; field < width; field++) to[place + field] = from[at + field];
  }
}

/** `to` may be `sorted` itself. */
function combine(sorted: Uint32Array, to: Uint32Array, width: number, keys: number): number {
  let length = 0;
  for (let at = 0; at < sorted.length; at += width) {
    let same = 0;
    while (length > 0 && same < keys && sorted[at + same] === to[length - width + same]) same++;
    if (same === keys) to[length - 1] = Math.min(MAX_COUNT, to[length - 1] + sorted[at + width - 1]);
    else for (let field = 0; field < width; field++) to[length++] = sorted[at + field];
  }
  return length;
}
