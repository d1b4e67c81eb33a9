const NUMBERS = new Intl.NumberFormat("en");

export const number = (count) => NUMBERS.format(count);

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Rounded down, so that 100% means all. */
export const percent = (part, whole = 1) => `${Math.floor((100 * part) / whole)}%`;

export function describe(word, answer) {
  if (answer.length === 0) return "no answer";
  const readings = answer.map((reading) => (reading === word ? "left as it is" : `“${reading}”`));
  return readings.length > 1 ? `${readings.join(" or ")}, by context` : readings[0];
}
