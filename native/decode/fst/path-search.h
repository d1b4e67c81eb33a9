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

// Viterbi search of an acyclic lattice, composed as it goes with a language model over its output labels.
// Of two paths of equal cost into a state, the one whose last arc was added first wins.
// Once warm it allocates nothing, and its results last until the next search. Use one for each thread.
class PathSearch {
 public:
  // The arcs of the cheapest path, if there is one. With a model, a path is a sentence: each output word and
  // the closing </s> add floor(their cost x weight / kWeightOne). Only the reference finds further paths.
  Span<const ArcId> find(const Transducer& lattice, const LanguageModel* model, int32_t weight);

 private:
  // A cell is a pair of lattice state and model state. Those of one lattice state are adjacent.
  struct Cells {
    uint32_t first, end;
  };
  // The cheapest path into a cell.
  struct Cell {
    int64_t cost;
    LanguageModel::State modelState;
    ArcId lastArc;
    uint32_t previous;
  };

  void prefetch(const Transducer& lattice, size_t position, const LanguageModel& model) const;
  void enter(const Transducer& lattice, StateId state, const LanguageModel* model, int32_t weight);
  void finish(const Transducer& lattice, const LanguageModel* model, int32_t weight);
  uint32_t cellCount() const { return static_cast<uint32_t>(cells_.size()); }
  void addCell(LanguageModel::State modelState);
  void extend(uint32_t from, uint32_t to, ArcId arc, int64_t added);

  IncomingArcs incoming_;
  PairIndex cellsHere_;
  std::vector<Cells> cellsOf_;
  // All whole paths end in one last cell.
  std::vector<Cell> cells_;
  std::vector<ArcId> path_;
};

}  // namespace longhand
