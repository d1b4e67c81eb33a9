#pragma once

#include <cstdint>
#include <vector>

#include "decode/fst/incoming-arcs.h"
#include "decode/fst/transducer.h"
#include "lm/language-model.h"
#include "lm/pair-index.h"
#include "span.h"

namespace longhand {

// A language model's weight is an integer, in units of one over this.
constexpr int32_t kWeightOne = 256;
constexpr int32_t kMaxWeight = 256 * kWeightOne;
constexpr uint32_t kMaxPaths = 10000;

// Viterbi search of an acyclic lattice, composed as it goes with a language model over its output labels.
// Of two paths of equal cost into a state, the one whose last arc was added first wins.
// Once warm it allocates nothing, and its results last until the next search. Use one for each thread.
class PathSearch {
 public:
  // Finds the `count` cheapest paths and returns how many there are. With a model, a path is a sentence:
  // each output word and the closing </s> add floor(their cost x weight / kWeightOne).
  uint32_t find(const Transducer& lattice, uint32_t count = 1, const LanguageModel* model = nullptr,
                int32_t weight = kWeightOne);

  // Paths are numbered from 0, cheapest first.
  int64_t cost(uint32_t path) const { return hypotheses_[hypotheses_.size() - width_ + path].cost; }
  Span<const ArcId> arcs(uint32_t path) const {
    return Span<const ArcId>(pathArcs_).slice(pathEnds_[path], pathEnds_[path + 1]);
  }

 private:
  // A cell is a pair of lattice state and model state. Those of one lattice state are adjacent.
  struct Cells {
    uint32_t first, end;
  };
  struct Hypothesis {
    int64_t cost;
    ArcId lastArc;
    uint32_t previous;
  };

  void prefetch(const Transducer& lattice, size_t position, const LanguageModel& model) const;
  void enter(const Transducer& lattice, StateId state, const LanguageModel* model, int32_t weight);
  void finish(const Transducer& lattice, const LanguageModel* model, int32_t weight);
  uint32_t cellCount() const { return static_cast<uint32_t>(modelStates_.size()); }
  void addCell(LanguageModel::State modelState);
  void extend(uint32_t from, uint32_t to, ArcId arc, int64_t added);
  uint32_t traceBack();

  IncomingArcs incoming_;
  PairIndex cellsHere_;
  std::vector<Cells> cellsOf_;
  std::vector<LanguageModel::State> modelStates_;
  // Each cell has `width_` hypotheses, cheapest first. The paths found are those of one last cell.
  uint32_t width_ = 1;
  std::vector<Hypothesis> hypotheses_;
  std::vector<size_t> pathEnds_;
  std::vector<ArcId> pathArcs_;
};

}  // namespace longhand
