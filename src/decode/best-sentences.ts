import { toNats } from "../model/cost.js";
import type { Rewrite } from "./rewrite.js";

/** One way to read a part of a text. */
export interface Way {
  rewrites: Rewrite[];
  cost: number;
}

/** The likeliest readings of a text, with each one's cost above the best. Its parts' ways are best first. */
export function bestSentences(
  text: string,
  parts: readonly (readonly Way[])[],
  count: number,
): { text: string; cost: number }[] {
  let best = [{ rewrites: [] as Rewrite[][], cost: 0 }];
  for (const paths of parts) {
    // Both lists are sorted, so the pair of the i-th and the j-th has i * j - 1 pairs ahead of it.
    best = best
      .flatMap((before, place) =>
        paths.slice(0, Math.floor(count / (place + 1))).map(({ rewrites, cost }) => ({
          rewrites: [...before.rewrites, rewrites],
          cost: before.cost + cost,
        })),
      )
      .sort((a, b) => a.cost - b.cost)
      .slice(0, count);
  }
  return best.map(({ rewrites, cost }) => {
    let [result, copied] = ["", 0];
    for (const { start, end, target } of rewrites.flat().sort((a, b) => a.start - b.start)) {
      result += text.slice(copied, start) + target;
      copied = end;
    }
    return { text: result + text.slice(copied), cost: toNats(cost - best[0].cost) };
  });
}
