#pragma once

#include <vector>

#include "decode/fst/transducer.h"

namespace longhand {

constexpr ArcId kNoArc = UINT32_MAX;

// An acyclic transducer seen backwards: its states in topological order, each with the arcs that enter it.
class IncomingArcs {
 public:
  void index(const Transducer& lattice);

  const std::vector<StateId>& order() const { return order_; }
  // A state's first incoming arc, and an arc's successor in that list, in the order added.
  ArcId first(StateId state) const { return first_[state]; }
  ArcId following(ArcId arc) const { return following_[arc]; }

 private:
  void sort(const Transducer& lattice);

  std::vector<StateId> order_;
  std::vector<ArcId> first_;
  std::vector<ArcId> following_;
  std::vector<uint32_t> unplaced_;
};

}  // namespace longhand
