#pragma once

#include "model/packed.h"
#include "model/shared.h"
#include "rank/binned-trees.h"

namespace longhand {

// Boosted oblivious trees, read where they lie.
class Trees {
 public:
  Trees() = default;
  // Takes the next three arrays. `width` is the number of features in a row.
  Trees(Unpacker& arrays, size_t width);

  // In cost units.
  int64_t sum(const int16_t* row) const;

 private:
  size_t size_ = 0;
  Span<const uint8_t> features_;
  Span<const int16_t> thresholds_;
  Span<const Cost> leaves_;
  std::optional<BinnedTrees> binned_;
};

}  // namespace longhand
