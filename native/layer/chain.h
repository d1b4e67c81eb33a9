#pragma once

#include "layer/claim.h"
#include "layer/table.h"

namespace longhand::layer {

// Weighs the readings of neighbouring places together. A share already says how common a reading is, so
// context adds only its lift: P(word | the word before) / P(word).
class Chain {
 public:
  Chain(const LayerTable& table, const Tables& tables) : table_(table), tables_(tables) {}

  // Sums over all ways to take one offer of each claim, between two words.
  void weigh(Word before, Span<const Claim> claims, Word after) const;

 private:
  int64_t cost(Word a, Word b) const;
  int64_t phrased(uint32_t first, uint32_t second, int backoff) const;
  int64_t generalCost(WordId first, WordId second) const;

  const LayerTable& table_;
  const Tables& tables_;
};

}  // namespace longhand::layer
