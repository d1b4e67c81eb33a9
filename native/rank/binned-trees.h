#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "span.h"

namespace longhand {

// The questions of many trees, laid out so that AVX2 answers those of 32 trees at once, and WebAssembly 16. A
// feature's value becomes one byte, its bin: the number of that feature's thresholds below it. So a whole row
// fits in a few registers, from which a shuffle picks each tree's feature.
class BinnedTrees {
 public:
  static constexpr size_t kBlock = 32;

  // Empty if there is neither, or bytes cannot number the features or one feature's thresholds.
  static std::optional<BinnedTrees> of(Span<const uint8_t> features, Span<const int16_t> thresholds,
                                       size_t width);

  // Only on x86 and WebAssembly. The sum over the trees of the leaf that `row` reaches. `leaves` has
  // kTreeLeaves for each tree.
  int64_t sum(const int16_t* row, Span<const int32_t> leaves) const;

 private:
  // The bins of the values from `least` to `most` lie in `bins_` from `first` on.
  struct Range {
    int32_t least, most;
    uint32_t first;
  };
  // One level of a block of trees. Bins are less 128, as the comparison is signed.
  struct Questions {
    uint8_t features[kBlock];
    int8_t bins[kBlock];
  };

  void addRange(const std::vector<int16_t>& thresholds);
  void findBins(const int16_t* row, int8_t* bins) const;

  std::vector<Range> ranges_;
  std::vector<int8_t> bins_;
  std::vector<Questions> questions_;
};

}  // namespace longhand
