import { LonghandError } from "../../errors.js";
import { PairIndex } from "../../lm/pair-index.js";
import { ArcIndex } from "./arc-index.js";
import { BACKOFF, EPSILON, NOT_FINAL, Transducer } from "./transducer.js";

function checkedCost(cost: number): number {
  if (Math.abs(cost) >= NOT_FINAL)
    throw new LonghandError("LIMIT", "a composed cost does not fit in 32 bits");
  return cost;
}

/**
 * The transducer that maps x to z wherever `left` maps x to y and `right` maps y to z, at the sum of the costs.
 * Between two matches, `left` takes all its epsilon moves before `right` takes any, so that each pair of paths
 * gives one path. Only states that the start reaches are built.
 */
export function compose(left: Transducer, right: Transducer): Transducer {
  const result = new Transducer();
  const leftArcs = new ArcIndex(left);
  const rightArcs = new ArcIndex(right);
  if (left.stateCount === 0 || right.stateCount === 0) return result;
  // (2 x left state + 1 if it must wait for a match, right state)
  const states = new PairIndex();
  states.intern(0, 0);
  for (let state = 0; state < states.size; state++) {
    const leftState = states.firsts[state] >> 1;
    const leftWaits = (states.firsts[state] & 1) === 1;
    const rightState = states.seconds[state];
    const add = (input: number, output: number, cost: number, leftKey: number, rightNext: number): void => {
      result.addArc(state, {
        input,
        output,
        cost: checkedCost(cost),
        next: states.intern(leftKey, rightNext),
      });
    };
    result.addState();
    if (left.finalCost(leftState) !== NOT_FINAL && right.finalCost(rightState) !== NOT_FINAL) {
      result.setFinal(state, checkedCost(left.finalCost(leftState) + right.finalCost(rightState)));
    }
    let leftHasEpsilon = false;
    for (const arc of leftArcs.leaving(leftState)) {
      if (left.output(arc) === EPSILON) {
        leftHasEpsilon = true;
        if (!leftWaits) add(left.input(arc), EPSILON, left.cost(arc), 2 * left.next(arc), rightState);
        continue;
      }
      const { arcs, backoffCost } = match(right, rightArcs, rightState, left.output(arc));
      for (const other of arcs) {
        const cost = left.cost(arc) + backoffCost + right.cost(other);
        add(left.input(arc), right.output(other), cost, 2 * left.next(arc), right.next(other));
      }
    }
    for (const arc of rightArcs.reading(rightState, EPSILON)) {
      add(
        EPSILON,
        right.output(arc),
        right.cost(arc),
        2 * leftState + Number(leftHasEpsilon),
        right.next(arc),
      );
    }
  }
  return result;
}

/** The arcs that read `label` at `state`, or at the first state on its back-off chain that has any. */
function match(
  transducer: Transducer,
  index: ArcIndex,
  state: number,
  label: number,
): { arcs: Uint32Array; backoffCost: number } {
  let backoffCost = 0;
  for (let at = state, hops = 0; hops < transducer.stateCount; hops++) {
    const arcs = index.reading(at, label);
    const [backoff] = arcs.length > 0 ? [] : index.reading(at, BACKOFF);
    if (backoff === undefined) return { arcs, backoffCost };
    backoffCost += transducer.cost(backoff);
    at = transducer.next(backoff);
  }
  throw new LonghandError("USAGE", "the back-off arcs form a cycle");
}
