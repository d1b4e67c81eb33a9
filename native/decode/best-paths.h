#pragma once

#include <vector>

#include "decode/fst/path-search.h"
#include "rank/ranker.h"

namespace longhand {

// Finds the cheapest set of options that do not overlap. Keeping a token costs nothing.
class BestPaths {
 public:
  explicit BestPaths(const Tables& tables) : tables_(tables) {}

  // `options` are in order of their first tokens, and each has a pathCost below 0. Valid until the next call.
  Span<const Option* const> find(const Passage& passage, Span<const Option* const> options);

 private:
  const Tables& tables_;
  Transducer lattice_;
  PathSearch search_;
  std::vector<WordId> words_;
  std::vector<const Option*> path_;
};

}  // namespace longhand
