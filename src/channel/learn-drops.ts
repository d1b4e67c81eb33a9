import { toCost } from "../model/cost.js";
import { isSubsequence } from "../text/similarity.js";
import { DROP_RUNS, DROP_STEP, Drops, MAX_DROP_ALPHABET, PLACES, packDrops } from "./drops.js";
import { dampedCount, type WordPair } from "./learn-channel.js";

const ROUNDS = 3;
/** What a coarser context's estimate is worth, in uses. */
const BACKOFF_USES = 4;

/**
 * Learns P(drop | letter, letter before, place, run of drops) from the pairs whose noisy form only leaves
 * letters out, by aligning them again and again. Undefined if there is no such pair.
 */
export function learnDrops(pairs: readonly WordPair[], letters: string): Uint8Array | undefined {
  const examples = pairs.filter(
    ({ noisy, canonical }) =>
      noisy.length < canonical.length && !canonical.includes(" ") && isSubsequence(noisy, canonical),
  );
  if (examples.length === 0) return undefined;
  const alphabet = letters.replace(/\d/g, "").slice(0, MAX_DROP_ALPHABET);
  const symbols = alphabet.length + 1;
  const situations = PLACES * DROP_RUNS;
  const contexts = symbols * symbols * situations;
  // From coarse to fine: the place and the run, then the letter too, then the letter before it too.
  const groupings = [
    (context: number): number => context % situations,
    (context: number): number =>
      Math.floor(context / (symbols * situations)) * situations + (context % situations),
    (context: number): number => context,
  ];

  let packed = packDrops(alphabet, new Uint8Array(2 * contexts));
  for (let round = 0; round < ROUNDS; round++) {
    const drops = new Drops(packed);
    const uses = groupings.map(() => new Float64Array(2 * contexts));
    for (const { noisy, canonical, count } of examples) {
      for (const cell of drops.align(noisy, canonical).cells) {
        groupings.forEach((groupOf, depth) => {
          uses[depth][2 * groupOf(cell >> 1) + (cell & 1)] += dampedCount(count);
        });
      }
    }
    const costs = Uint8Array.from({ length: 2 * contexts }, (_, cell) => {
      const probability = groupings.reduce((coarser, groupOf, depth) => {
        const at = 2 * groupOf(cell >> 1);
        const total = uses[depth][at] + uses[depth][at + 1];
        return (uses[depth][at + (cell & 1)] + BACKOFF_USES * coarser) / (total + BACKOFF_USES);
      }, 1 / 2);
      return Math.min(255, Math.round(toCost(-Math.log(probability)) / DROP_STEP));
    });
    packed = packDrops(alphabet, costs);
  }
  return packed;
}
