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

uint32_t PathSearch::find(const Transducer& lattice, uint32_t count, const LanguageModel* model,
                          int32_t weight) {
  requireArgument(count >= 1 && count <= kMaxPaths, "the number of paths is out of range");
  requireArgument(weight >= 0 && weight <= kMaxWeight, "the language model's weight is out of range");
  incoming_.index(lattice);
  cellsOf_.resize(lattice.stateCount());
  width_ = count;
  modelStates_.clear();
  hypotheses_.clear();
  const std::vector<StateId>& order = incoming_.order();
  for (size_t position = 0; position < order.size(); ++position) {
    if (model != nullptr) prefetch(lattice, position, *model);
    enter(lattice, order[position], model, weight);
  }
  finish(lattice, model, weight);
  return traceBack();
}

// Starts the loads for entering the state at `position`, and those of the bigrams of the one after it.
inline void PathSearch::prefetch(const Transducer& lattice, size_t position,
                                 const LanguageModel& model) const {
  const std::vector<StateId>& order = incoming_.order();
  for (ArcId id = incoming_.first(order[position]); id != kNoArc; id = incoming_.following(id)) {
    const Cells sources = cellsOf_[lattice.source(id)];
    for (uint32_t from = sources.first; from < sources.end; ++from) {
      model.prefetch(modelStates_[from], lattice.arc(id).output);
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
  if (hypotheses_.size() > UINT32_MAX - width_) throw Error("LIMIT", "the lattice is too large to search");
  modelStates_.push_back(modelState);
  for (uint32_t rank = 0; rank < width_; ++rank) hypotheses_.push_back({kUnreached, kNoArc, 0});
}

// Offers each hypothesis of cell `from`, one arc longer, to cell `to`.
inline void PathSearch::extend(uint32_t from, uint32_t to, ArcId arc, int64_t added) {
  const uint32_t width = width_;
  Hypothesis* const best = &hypotheses_[to * width];
  for (uint32_t offered = from * width; offered < (from + 1) * width; ++offered) {
    if (hypotheses_[offered].cost == kUnreached) return;
    const int64_t cost = hypotheses_[offered].cost + added;
    Hypothesis* place = best + width - 1;
    if (cost >= place->cost) return;
    for (; place > best && cost < place[-1].cost; --place) *place = place[-1];
    *place = {cost, arc, offered};
  }
}

void PathSearch::enter(const Transducer& lattice, StateId state, const LanguageModel* model, int32_t weight) {
  const uint32_t first = cellCount();
  if (model != nullptr) cellsHere_.clear();
  if (state == 0) {
    addCell(model != nullptr ? model->start() : 0);
    hypotheses_[0].cost = 0;
  }
  for (ArcId id = incoming_.first(state); id != kNoArc; id = incoming_.following(id)) {
    const Arc arc = lattice.arc(id);
    const Cells sources = cellsOf_[lattice.source(id)];
    for (uint32_t from = sources.first; from < sources.end; ++from) {
      LanguageModel::Step step{0, modelStates_[from]};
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
      const Cost closing = model != nullptr ? model->step(modelStates_[from], kSentenceEnd).cost : 0;
      extend(from, last, kNoArc, lattice.finalCost(state) + weighted(closing, weight));
    }
  }
}

uint32_t PathSearch::traceBack() {
  pathArcs_.clear();
  pathEnds_.assign(1, 0);
  const Hypothesis* const found = &hypotheses_[hypotheses_.size() - width_];
  uint32_t paths = 0;
  for (; paths < width_ && found[paths].cost != kUnreached; ++paths) {
    // Hypothesis 0 is the empty path at the start, whose cell comes first.
    for (uint32_t at = found[paths].previous; at != 0; at = hypotheses_[at].previous) {
      pathArcs_.push_back(hypotheses_[at].lastArc);
    }
    std::reverse(pathArcs_.begin() + static_cast<ptrdiff_t>(pathEnds_.back()), pathArcs_.end());
    pathEnds_.push_back(pathArcs_.size());
  }
  return paths;
}

}  // namespace longhand
