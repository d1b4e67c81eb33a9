import fc from "fast-check";
import { packChannel, type Rule } from "../../src/channel/channel.js";
import { EDIT_COUNT } from "../../src/channel/edits.js";
import { WORD_END, WORD_START } from "../../src/channel/letters.js";
import { toCost } from "../../src/model/cost.js";

export const SEEDED = { seed: 7, numRuns: 150 };

export function words(letters: string, minLength: number, maxLength: number): fc.Arbitrary<string> {
  return fc.string({ unit: fc.constantFrom(...letters.split("")), minLength, maxLength });
}

/** Whole nats, so that ties are common. */
export const costs = fc.integer({ min: 0, max: 10 }).map(toCost);

const rules: fc.Arbitrary<Rule> = fc
  .tuple(words("abж", 0, 2), words("abж ", 0, 2), fc.boolean(), fc.boolean(), costs)
  .map(([noisy, canonical, starts, ends, cost]) => {
    const mark = (group: string): string => (starts ? WORD_START : "") + group + (ends ? WORD_END : "");
    return { noisy: mark(noisy), canonical: mark(canonical), cost };
  });

export const channels = fc
  .tuple(
    fc.array(costs, { minLength: EDIT_COUNT, maxLength: EDIT_COUNT }),
    fc.array(rules, { maxLength: 40, size: "max" }),
  )
  .map(([editCosts, rules]) => ({ editCosts, rules, bytes: packChannel(editCosts, rules) }));

/** Pairs written as "noisy>canonical", with commas between. */
export function pairs(list: string): { noisy: string; canonical: string; count: number }[] {
  return list.split(", ").map((pair) => {
    const [noisy, canonical] = pair.split(">");
    return { noisy, canonical, count: 1 };
  });
}
