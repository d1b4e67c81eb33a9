import type { LanguageModel } from "../lm/language-model.js";
import { COST_PER_NAT, either, NEVER } from "../model/cost.js";

/** A state this far behind the best at its place goes no further, and nor do any past the best so many. */
export const STATE_BEAM = 12 * COST_PER_NAT;
export const MOST_STATES = 24;
/** The cost of an arc that no path which was kept goes through. It is far past any real path's. */
export const NO_PATH = 2 ** 50;
/** Keeps every sum exact, and short of NO_PATH, whatever a file holds. */
export const MAX_EDGE_COST = 2 * NEVER;

/** One way to read the tokens from where it starts up to `end`. */
export interface LatticeArc {
  end: number;
  words: readonly number[];
  /** All but the language model's part. */
  cost: number;
  /** Set by `forwardBackward`: the cost of all paths through it. */
  through: number;
}

/** A place between tokens, and what the language model remembers there. */
interface Node {
  state: number;
  forward: number;
  backward: number;
}

interface Edge {
  from: Node;
  to: Node;
  arc: LatticeArc;
  cost: number;
}

/**
 * Sums over the paths of a lattice composed with a language model, which is in `state` at the start.
 * `arcsAt[i]` holds the arcs that leave place i, and paths end at place `arcsAt.length`.
 */
export function forwardBackward(
  arcsAt: readonly (readonly LatticeArc[])[],
  lm: LanguageModel | undefined,
  state: number,
): void {
  const nodesAt: Node[][] = Array.from({ length: arcsAt.length + 1 }, () => []);
  nodesAt[0].push({ state, forward: 0, backward: NO_PATH });
  const edges: Edge[] = [];
  arcsAt.forEach((arcs, place) => {
    for (const arc of arcs) arc.through = NO_PATH;
    // The sort is stable, so of two equal states the one that was reached first leads.
    const nodes = nodesAt[place].sort((a, b) => a.forward - b.forward).slice(0, MOST_STATES);
    for (const from of nodes.filter(({ forward }) => forward <= nodes[0].forward + STATE_BEAM)) {
      for (const arc of arcs) {
        let [next, cost] = [from.state, arc.cost];
        for (const word of arc.words) {
          cost += lm?.cost(next, word) ?? 0;
          next = lm?.next ?? 0;
        }
        cost = Math.max(-MAX_EDGE_COST, Math.min(MAX_EDGE_COST, cost));
        let to = nodesAt[arc.end].find((node) => node.state === next);
        if (to) to.forward = either(to.forward, from.forward + cost);
        else {
          to = { state: next, forward: from.forward + cost, backward: NO_PATH };
          nodesAt[arc.end].push(to);
        }
        edges.push({ from, to, arc, cost });
      }
    }
  });
  for (const node of nodesAt[arcsAt.length]) node.backward = 0;
  for (const { from, to, arc, cost } of edges.reverse()) {
    if (to.backward === NO_PATH) continue;
    from.backward = either(from.backward, cost + to.backward);
    arc.through = either(arc.through, from.forward + cost + to.backward);
  }
}
