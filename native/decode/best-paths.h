#pragma once

#include <vector>

#include "decode/fst/path-search.h"
#include "rank/ranker.h"

namespace longhand {

// Finds the cheapest set of options that do not overlap. Keeping a token costs nothing.
class BestPaths {
 public:
  // With a `weight`, in 256ths, a path pays the language model too.
  BestPaths(const Tables& tables, int32_t weight) : tables_(tables), weight_(weight) {}

  // `options` are in order of their first tokens, and each costs its pathCost. Valid until the next call.
  Span<const Option* const> find(const Passage& passage, Span<const Option* const> options);

 private:
  const Tables& tables_;
  const int32_t weight_;
  Transducer lattice_;
  PathSearch search_;
  std::vector<WordId> words_;
  std::vector<const Option*> path_;
};

}  // namespace longhand
