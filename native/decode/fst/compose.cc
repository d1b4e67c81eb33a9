#include "decode/fst/compose.h"

#include <cstdlib>

#include "decode/fst/arc-index.h"
#include "lm/pair-index.h"

namespace longhand {
namespace {

Cost checkedCost(int64_t cost) {
  if (std::llabs(cost) >= kNotFinal) throw Error("LIMIT", "a composed cost does not fit in 32 bits");
  return static_cast<Cost>(cost);
}

struct Match {
  Span<const Arc> arcs;
  int64_t backoffCost;
};

// The arcs that read `label` at `state`, or at the first state on its back-off chain that has any.
Match match(const Transducer& transducer, const ArcIndex& index, StateId state, Label label) {
  int64_t backoffCost = 0;
  for (uint32_t hops = 0; hops < transducer.stateCount(); ++hops) {
    const Span<const Arc> arcs = index.reading(state, label);
    const Span<const Arc> backoffs = arcs.empty() ? index.reading(state, kBackoff) : Span<const Arc>();
    if (backoffs.empty()) return {arcs, backoffCost};
    backoffCost += backoffs[0].cost;
    state = backoffs[0].next;
  }
  throw Error("USAGE", "the back-off arcs form a cycle");
}

}  // namespace

Transducer compose(const Transducer& left, const Transducer& right) {
  Transducer result;
  const ArcIndex leftArcs(left), rightArcs(right);
  if (left.stateCount() == 0 || right.stateCount() == 0) return result;
  PairIndex states;  // (2 x left state + 1 if it must wait for a match, right state)
  states.intern(0, 0);
  for (StateId state = 0; state < states.size(); ++state) {
    const StateId leftState = states.first(state) >> 1;
    const bool leftWaits = (states.first(state) & 1) != 0;
    const StateId rightState = states.second(state);
    const auto add = [&](Label input, Label output, int64_t cost, uint32_t leftKey, StateId rightNext) {
      result.addArc(state, {input, output, checkedCost(cost), states.intern(leftKey, rightNext)});
    };
    result.addState();
    if (left.finalCost(leftState) != kNotFinal && right.finalCost(rightState) != kNotFinal) {
      result.setFinal(state, checkedCost(int64_t{left.finalCost(leftState)} + right.finalCost(rightState)));
    }
    bool leftHasEpsilon = false;
    for (const Arc& arc : leftArcs.leaving(leftState)) {
      if (arc.output == kEpsilon) {
        leftHasEpsilon = true;
        if (!leftWaits) add(arc.input, kEpsilon, arc.cost, 2 * arc.next, rightState);
        continue;
      }
      const auto [arcs, backoffCost] = match(right, rightArcs, rightState, arc.output);
      for (const Arc& other : arcs) {
        add(arc.input, other.output, arc.cost + backoffCost + other.cost, 2 * arc.next, other.next);
      }
    }
    for (const Arc& arc : rightArcs.reading(rightState, kEpsilon)) {
      add(kEpsilon, arc.output, arc.cost, 2 * leftState + leftHasEpsilon, arc.next);
    }
  }
  return result;
}

}  // namespace longhand
