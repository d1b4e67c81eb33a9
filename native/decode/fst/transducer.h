#pragma once

#include <cstdint>
#include <vector>

#include "errors.h"
#include "model/cost.h"

namespace longhand {

using StateId = uint32_t;
using ArcId = uint32_t;

// A word id, or kEpsilon.
using Label = int32_t;
// Reads or writes nothing.
constexpr Label kEpsilon = -1;
// The final cost of a state at which no path ends.
constexpr Cost kNotFinal = INT32_MAX;

struct Arc {
  Label input;
  Label output;
  Cost cost;
  StateId next;
};

// A weighted transducer over integer costs. It starts at state 0. Arcs are numbered as they are added.
class Transducer {
 public:
  StateId addState() {
    finals_.push_back(kNotFinal);
    return stateCount() - 1;
  }

  // The arc's two states may be added later.
  ArcId addArc(StateId source, const Arc& arc) {
    arcs_.push_back({source, arc});
    return arcCount() - 1;
  }

  void setFinal(StateId state, Cost cost = 0) { finals_.at(state) = cost; }

  // Removes every state and arc, and keeps the memory.
  void clear() {
    finals_.clear();
    arcs_.clear();
  }

  uint32_t stateCount() const { return static_cast<uint32_t>(finals_.size()); }
  uint32_t arcCount() const { return static_cast<uint32_t>(arcs_.size()); }
  Cost finalCost(StateId state) const { return finals_[state]; }
  StateId source(ArcId id) const { return arcs_[id].source; }
  const Arc& arc(ArcId id) const { return arcs_[id].arc; }

  void checkArcs() const {
    for (const auto& [source, arc] : arcs_) {
      requireArgument(source < stateCount() && arc.next < stateCount(),
                      "an arc joins a state that the transducer lacks");
    }
  }

 private:
  struct PlacedArc {
    StateId source;
    Arc arc;
  };

  std::vector<Cost> finals_;
  std::vector<PlacedArc> arcs_;
};

}  // namespace longhand
