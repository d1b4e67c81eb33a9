/** One of the readings that a list gives a form. The form itself among them means that it may stay. */
export interface Sense {
  text: string;
  /** How often the form means this. The shares of one form add up to 1. */
  share: number;
}

/** "0.6", ".6", "0,6" or "60%", after the reading. A whole number belongs to the reading, as in "type 1". */
const SHARE = /^(.+?) (?:(0?[.,]\d+|1[.,]0+)|(\d{1,2}(?:[.,]\d+)?|100) ?%)$/;
/** The share of a reading that has none, where the others leave nothing over. */
const LEAST_SHARE = 0.01;

function withShare(written: string): [string, number | undefined] {
  const [, text, fraction, percent] = SHARE.exec(written) ?? [];
  if (text === undefined) return [written, undefined];
  return [text, Number((fraction ?? percent).replace(",", ".")) / (fraction ? 1 : 100)];
}

/**
 * The senses of readings written as "at the moment 0.6" or "atm". Those without a share divide what the others
 * leave, and one with a share of 0 is dropped. The original among them is given in lower case.
 */
export function parseSenses(original: string, readings: readonly string[]): Sense[] {
  const given = new Map<string, number | undefined>();
  for (const [text, share] of readings.map(withShare)) {
    const key = text === original ? text.toLowerCase() : text;
    given.set(key, share ?? given.get(key));
  }
  const shares = [...given.values()];
  const open = shares.filter((share) => share === undefined).length;
  const stated = shares.reduce<number>((sum, share = 0) => sum + share, 0);
  const each = Math.max((1 - stated) / Math.max(open, 1), Math.min(LEAST_SHARE, 1 / open));
  const total = stated + open * each;
  return Array.from(given, ([text, share = each]) => ({ text, share: share / total })).filter(
    ({ share }) => share > 0,
  );
}
