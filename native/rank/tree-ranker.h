#pragma once

#include <vector>

#include "rank/features.h"
#include "rank/ranker.h"
#include "rank/trees.h"

namespace longhand {

// An option as the trees see it, and the score that they add to.
struct Row {
  Option* option;
  Features features;
  int64_t base;
};

// No bytes give no trees.
Trees openTrees(Span<const uint8_t> bytes);

// Corrects the lattice's odds by boosted trees. With no trees, an option's confidence is its posterior.
class TreeRanker {
 public:
  TreeRanker(const Tables& tables, const Proposer& proposer, const Trees& trees)
      : tables_(tables), proposer_(proposer), trees_(trees) {}

  // Sets the live options' scores and margins. An option whose kind's bit is not in `kinds` ends up not live.
  void rank(Span<const Choice> choices, unsigned kinds);

  // The options that are close to the best or to keeping, best first. Valid until the next call.
  Span<const Row> rowsOf(const Choice& choice);

 private:
  const Tables& tables_;
  const Proposer& proposer_;
  const Trees& trees_;
  std::vector<Option*> sorted_, ranked_;
  std::vector<Row> rows_;
};

}  // namespace longhand
