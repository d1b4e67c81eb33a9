#include "decode/fst/path-search.h"

#include <algorithm>

namespace longhand {
namespace {

constexpr int64_t kUnreached = INT64_MAX;

int64_t weighted(Cost cost, int32_t weight) {
  static_assert(kWeightOne == 1 << 8);
  return (int64_t{cost} * weight) >> 8;
}

}  // namespace

Span<const ArcId> PathSearch::find(const Transducer& lattice, const LanguageModel* model, int32_t weight) {
  requireArgument(weight >= 0 && weight <= kMaxWeight, "the language model's weight is out of range");
  incoming_.index(lattice);
  cellsOf_.resize(lattice.stateCount());
  cells_.clear();
  const std::vector<StateId>& order = incoming_.order();
  for (size_t position = 0; position < order.size(); ++position) {
    if (model != nullptr) prefetch(lattice, position, *model);
    enter(lattice, order[position], model, weight);
  }
  finish(lattice, model, weight);
  path_.clear();
  // Cell 0 holds the empty path at the start.
  for (uint32_t at = cells_.back().previous; at != 0; at = cells_[at].previous)
    path_.push_back(cells_[at].lastArc);
  std::reverse(path_.begin(), path_.end());
  return path_;
}

// Starts the loads for entering the state at `position`, and those of the bigrams of the one after it.
inline void PathSearch::prefetch(const Transducer& lattice, size_t position,
                                 const LanguageModel& model) const {
  const std::vector<StateId>& order = incoming_.order();
  for (ArcId id = incoming_.first(order[position]); id != kNoArc; id = incoming_.following(id)) {
    const Cells sources = cellsOf_[lattice.source(id)];
    for (uint32_t from = sources.first; from < sources.end; ++from) {
      model.prefetch(cells_[from].modelState, lattice.arc(id).output);
    }
  }
  if (position + 1 == order.size()) return;
  for (ArcId id = incoming_.first(order[position + 1]); id != kNoArc; id = incoming_.following(id)) {
    for (ArcId before = incoming_.first(lattice.source(id)); before != kNoArc;
         before = incoming_.following(before)) {
      model.prefetchBigram(lattice.arc(before).output, lattice.arc(id).output);
    }
  }
}

inline void PathSearch::addCell(LanguageModel::State modelState) {
  if (cells_.size() == UINT32_MAX) throw Error("LIMIT", "the lattice is too large to search");
  cells_.push_back({kUnreached, modelState, kNoArc, 0});
}

// Offers the path of cell `from`, one arc longer, to cell `to`.
inline void PathSearch::extend(uint32_t from, uint32_t to, ArcId arc, int64_t added) {
  const int64_t cost = cells_[from].cost + added;
  if (cost < cells_[to].cost) cells_[to] = {cost, cells_[to].modelState, arc, from};
}

void PathSearch::enter(const Transducer& lattice, StateId state, const LanguageModel* model, int32_t weight) {
  const uint32_t first = cellCount();
  if (model != nullptr) cellsHere_.clear();
  if (state == 0) {
    addCell(model != nullptr ? model->start() : 0);
    cells_[0].cost = 0;
  }
  for (ArcId id = incoming_.first(state); id != kNoArc; id = incoming_.following(id)) {
    const Arc arc = lattice.arc(id);
    const Cells sources = cellsOf_[lattice.source(id)];
    for (uint32_t from = sources.first; from < sources.end; ++from) {
      LanguageModel::Step step{0, cells_[from].modelState};
      if (model != nullptr && arc.output != kEpsilon) step = model->step(step.next, arc.output);
      const uint32_t to = model != nullptr ? first + cellsHere_.intern(step.next, 0) : first;
      if (to == cellCount()) addCell(step.next);
      extend(from, to, id, arc.cost + weighted(step.cost, weight));
    }
  }
  cellsOf_[state] = {first, cellCount()};
}

void PathSearch::finish(const Transducer& lattice, const LanguageModel* model, int32_t weight) {
  const uint32_t last = cellCount();
  addCell(0);
  for (StateId state = 0; state < lattice.stateCount(); ++state) {
    if (lattice.finalCost(state) == kNotFinal) continue;
    for (uint32_t from = cellsOf_[state].first; from < cellsOf_[state].end; ++from) {
      const Cost closing = model != nullptr ? model->step(cells_[from].modelState, kSentenceEnd).cost : 0;
      extend(from, last, kNoArc, lattice.finalCost(state) + weighted(closing, weight));
    }
  }
}

}  // namespace longhand
