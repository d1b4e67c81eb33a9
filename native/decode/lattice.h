#pragma once

#include <vector>

#include "lm/language-model.h"
#include "model/shared.h"

namespace longhand {

// One way to read the tokens from `place` up to `end`.
struct LatticeArc {
  uint32_t place, end;
  // Its part of Lattice::words.
  uint32_t firstWord, endWord;
  // All but the language model's part.
  int64_t cost;
  // Set by `forwardBackward`: the cost of all paths through it.
  int64_t through = kNoPath;
};

// Sums over the paths of a lattice composed with a language model. Each thread needs its own.
class Lattice {
 public:
  // `lm` may be null.
  explicit Lattice(const LanguageModel* lm) : lm_(lm) {}

  // The model is in `state` at place 0, and paths end at the place after the last that arcs leave.
  // `before` is the last word that it has read.
  void forwardBackward(LanguageModel::State state, WordId before);

  // In order of place, with at least one for each.
  std::vector<LatticeArc> arcs;
  std::vector<WordId> words;

 private:
  // A place between tokens, and what the language model remembers there.
  struct Node {
    LanguageModel::State state;
    int64_t forward, backward;
  };
  struct Edge {
    uint32_t from, to, arc;
    Cost cost;
  };

  Span<const LatticeArc> arcsAt(uint32_t place) const {
    return Span<const LatticeArc>(arcs).slice(firstArcs_[place], firstArcs_[place + 1]);
  }
  template <typename Visit>
  void forEachJoin(WordId before, Visit visit) const;
  void prefetch(LanguageModel::State state, WordId before) const;
  void prune(std::vector<uint32_t>& nodes) const;
  void follow(uint32_t from, uint32_t arc);

  const LanguageModel* lm_;
  // Where each place's arcs start, the last place's included, and where they all end.
  std::vector<uint32_t> firstArcs_;
  std::vector<Node> nodes_;
  std::vector<std::vector<uint32_t>> nodesAt_;
  std::vector<Edge> edges_;
};

}  // namespace longhand
