import fc from "fast-check";
import { packChannel, type Rule } from "../../src/channel/channel.js";
import { dropCell, Place, packDrops } from "../../src/channel/drops.js";
import { EDIT_COUNT } from "../../src/channel/edits.js";
import { WORD_END, WORD_START } from "../../src/channel/letters.js";
import { toCost } from "../../src/model/cost.js";
import type { Random } from "../../src/random.js";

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

/** Costs are halves of a nat, so that ties are common. */
export function randomDrops(random: Random, alphabet: string): Uint8Array {
  const symbols = alphabet.length + 1;
  const costs = new Uint8Array(dropCell(symbols, symbols, 0, Place.First, 0));
  return packDrops(
    alphabet,
    costs.map(() => 8 * random.below(6)),
  );
}

// The long word fills the trie's alphabet, which leaves "ж" a rare letter in some lists.
const FILLER = "cdefghijklmnopqrstuvwxyz012345".repeat(2);
export const lists = fc
  .uniqueArray(fc.tuple(words("abж ", 1, 5), costs), {
    selector: ([word]) => word,
    maxLength: 25,
    size: "max",
  })
  .chain((list) => fc.constantFrom(list, [...list, [FILLER, 0] as const, [`${FILLER}c`, 0] as const]))
  .map((list) => list.map(([word, prior], id) => ({ word, id, prior: prior + (id % 3) })));
export const limits = fc.record({
  limit: fc.integer({ min: 0, max: 6 }),
  beam: fc.oneof(costs, fc.constant(Infinity)),
  maxCost: fc.constantFrom(toCost(8), toCost(20), Infinity),
});

/** Pairs written as "noisy>canonical", with commas between. */
export function pairs(list: string): { noisy: string; canonical: string; count: number }[] {
  return list.split(", ").map((pair) => {
    const [noisy, canonical] = pair.split(">");
    return { noisy, canonical, count: 1 };
  });
}
