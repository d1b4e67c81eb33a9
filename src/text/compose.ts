/** No character below U+0300 changes in normal form C. */
const MAY_CHANGE = /[\u0300-\uffff]/;

/** Sorting a run of combining marks takes quadratic time, so a longer text is only composed in clusters. */
const LONGEST_WHOLE = 2048;

/** A character with up to 30 marks or Hangul vowels and finals (the bound of UAX #15), or one that may change. */
const CLUSTER = /.[\p{M}\u1160-\u11ff]{1,30}|[\u0300-\u{10ffff}]/gsu;

/** Where a changed cluster ends in the composed text, and how far the input is ahead from there on. */
export interface Shift {
  end: number;
  ahead: number;
}

export function composeClusters(input: string, shifts: Shift[] = []): string {
  let ahead = 0;
  return input.replace(CLUSTER, (cluster: string, start: number) => {
    const composed = cluster.normalize("NFC");
    if (composed.length !== cluster.length) {
      ahead += cluster.length - composed.length;
      shifts.push({ end: start + cluster.length - ahead, ahead });
    }
    return composed;
  });
}

/** The text in normal form C. */
export function compose(input: string): string {
  if (!MAY_CHANGE.test(input)) return input;
  return input.length <= LONGEST_WHOLE && input.normalize("NFC") === input ? input : composeClusters(input);
}
