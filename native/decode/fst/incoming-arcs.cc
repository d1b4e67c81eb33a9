#include "decode/fst/incoming-arcs.h"

#include <numeric>

namespace longhand {

void IncomingArcs::index(const Transducer& lattice) {
  lattice.checkArcs();
  order_.resize(lattice.stateCount());
  std::iota(order_.begin(), order_.end(), 0);
  first_.assign(lattice.stateCount(), kNoArc);
  following_.resize(lattice.arcCount());
  bool isSorted = true;
  for (ArcId arc = lattice.arcCount(); arc-- > 0;) {
    const StateId next = lattice.arc(arc).next;
    following_[arc] = first_[next];
    first_[next] = arc;
    isSorted &= lattice.source(arc) < next;
  }
  if (!isSorted) sort(lattice);
}

// Kahn's algorithm from the end: a state is placed once all that it leads to have been.
void IncomingArcs::sort(const Transducer& lattice) {
  unplaced_.assign(lattice.stateCount(), 0);
  for (ArcId arc = 0; arc < lattice.arcCount(); ++arc) ++unplaced_[lattice.source(arc)];
  uint32_t free = lattice.stateCount();
  for (StateId state = 0; state < lattice.stateCount(); ++state) {
    if (unplaced_[state] == 0) order_[--free] = state;
  }
  for (uint32_t position = lattice.stateCount(); position-- > free;) {
    for (ArcId arc = first_[order_[position]]; arc != kNoArc; arc = following_[arc]) {
      if (--unplaced_[lattice.source(arc)] == 0) order_[--free] = lattice.source(arc);
    }
  }
  requireArgument(free == 0, "the lattice has a cycle");
}

}  // namespace longhand
