/** No export has a narrower text column; short answers such as "OK" make cliffs of their own. */
const NARROWEST_COLUMN = 20;
const LEAST_TEXTS = 20;
const LEAST_SHARE = 0.01;
const CLIFF_RATIO = 3;
const LENGTHS_COMPARED = 3;

/**
 * The lengths at which an export seems to have cut its cells: many texts have that length, and far fewer
 * are slightly longer. There may be several, since the texts may come from several columns.
 */
export function cutLengths(texts: Iterable<string>): Set<number> {
  const tally = new Map<number, number>();
  let total = 0;
  for (const { length } of texts) {
    tally.set(length, (tally.get(length) ?? 0) + 1);
    total++;
  }
  const lengths = new Set<number>();
  for (const [length, count] of tally) {
    if (length < NARROWEST_COLUMN || count < Math.max(LEAST_TEXTS, LEAST_SHARE * total)) continue;
    let longer = 0;
    for (let step = 1; step <= LENGTHS_COMPARED; step++) {
      longer = Math.max(longer, tally.get(length + step) ?? 0);
    }
    if (count >= CLIFF_RATIO * longer) lengths.add(length);
  }
  return lengths;
}
