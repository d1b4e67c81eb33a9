/** @import { Random } from "../../dist/random.js" */

/** @template T @param {Random} random @param {readonly T[]} items */
export const pick = (random, items) => items[random.below(items.length)];

/** @param {Random} random @param {number} least @param {number} most */
export const between = (random, least, most) => least + (most - least) * random.fraction();

/**
 * A name, by its weight. It is "" if there are none.
 * @param {Random} random @param {Record<string, number>} weights
 */
export function pickWeighted(random, weights) {
  let lot = random.fraction() * Object.values(weights).reduce((sum, weight) => sum + weight, 0);
  for (const [name, weight] of Object.entries(weights)) {
    lot -= weight;
    if (lot < 0) return name;
  }
  return "";
}
