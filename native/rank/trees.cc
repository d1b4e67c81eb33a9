#include "rank/trees.h"

#include "simd/level.h"

namespace longhand {

Trees::Trees(Unpacker& arrays, size_t width) {
  features_ = arrays.next<uint8_t>();
  thresholds_ = arrays.next<int16_t>();
  leaves_ = arrays.next<Cost>();
  size_ = leaves_.size() / kTreeLeaves;
  arrays.check(size_ <= kMaxTrees && leaves_.size() == size_ * kTreeLeaves);
  arrays.check(features_.size() == size_ * kTreeDepth && thresholds_.size() == features_.size());
  for (const uint8_t feature : features_) arrays.check(feature < width);
  binned_ = BinnedTrees::of(features_, thresholds_, width);
}

int64_t Trees::sum(const int16_t* row) const {
#if defined(LONGHAND_X86) || defined(__wasm_simd128__)
  if (binned_) return binned_->sum(row, leaves_);
#endif
  int64_t sum = 0;
  for (size_t tree = 0; tree < size_; ++tree) {
    size_t leaf = 0;
    for (size_t level = 0, at = tree * kTreeDepth; level < kTreeDepth; ++level, ++at)
      leaf |= size_t{row[features_[at]] > thresholds_[at]} << level;
    sum += leaves_[tree * kTreeLeaves + leaf];
  }
  return sum;
}

}  // namespace longhand
