#pragma once

#include "embeddings/kernels.h"

namespace longhand::embeddings {

// The targets that may be among each query's best, by estimates of their cosines. Later targets rule most of
// them out, so they wait, and only those left at the end have their cosines worked out exactly.
template <typename Simd>
class Contenders {
 public:
  explicit Contenders(NeighbourBlock& block)
      : block_(block),
        stride_(kLanes + simd::roundUp(block.k() + 1, kLanes)),
        floors_(block.queryCount() * stride_, NeighbourBlock::kNoCosine),
        least_(block.queryCount(), NeighbourBlock::kNoCosine) {
    for (size_t query = 0; query < block.queryCount(); ++query)
      floorsOf(query)[-1] = std::numeric_limits<float>::max();
  }

  const NeighbourBlock& block() const { return block_; }

  // A cosine that enough earlier targets are sure to reach.
  float least(size_t query) const { return least_[query]; }

  // A query's targets come in order, as ties need. The true cosine is well within `error` of the estimate.
  void add(size_t query, size_t target, float estimate, float error) {
    waiting_.push_back({static_cast<uint32_t>(query), static_cast<uint32_t>(target), estimate + error});
    float* const floors = floorsOf(query);
    const float floor = estimate - error;
    // An insertion with no branches, a vector at a time.
    for (float* run = floors + stride_ - kLanes; run != floors;) {
      run -= kLanes;
      float merged[kLanes];
      for (size_t i = 0; i < kLanes; ++i) {
        const float above = (run - 1)[i];
        const float moved = above < floor ? above : floor;
        merged[i] = run[i] > moved ? run[i] : moved;
      }
      std::copy_n(merged, kLanes, run);
    }
    least_[query] = floors[block_.k()];
    if (waiting_.size() >= kMostWaiting) offerWaiting();
  }

  void offerWaiting() {
    size_t left = 0;
    for (const Contender contender : waiting_) {
      waiting_[left] = contender;
      left += contender.ceiling >= least_[contender.query];
    }
    waiting_.resize(left);
    for (const Contender& contender : waiting_) {
      block_.offer(contender.query, contender.target,
                   exactDot(block_.query(contender.query).values, block_.target(contender.target).values,
                            block_.dim()));
    }
    waiting_.clear();
  }

 private:
  static constexpr size_t kLanes = Simd::kLanes;
  static constexpr size_t kMostWaiting = size_t{1} << 18;

  struct Contender {
    uint32_t query;
    uint32_t target;
    float ceiling;
  };

  // A product of floats is exact as a double, and the sums are in a fixed order, so every CPU agrees.
  static double exactDot(const float* a, const float* b, size_t dim) {
    constexpr size_t kSums = 16;
    double sums[kSums] = {};
    size_t d = 0;
    for (; d + kSums <= dim; d += kSums) {
      for (size_t i = 0; i < kSums; ++i) sums[i] += double{a[d + i]} * b[d + i];
    }
    double rest = 0;
    for (; d < dim; ++d) rest += double{a[d]} * b[d];
    LONGHAND_UNROLL for (size_t half = kSums / 2; half > 0; half /= 2) {
      for (size_t i = 0; i < half; ++i) sums[i] += sums[half + i];
    }
    return sums[0] + rest;
  }

  float* floorsOf(size_t query) { return &floors_[query * stride_ + kLanes]; }

  NeighbourBlock& block_;
  const size_t stride_;
  // For each query, the least that its best targets' cosines can be, in falling order: k, and one more in
  // case the query is among them. Infinity, in effect, stands before them.
  simd::AlignedVector<float> floors_;
  std::vector<float> least_;
  std::vector<Contender> waiting_;
};

}  // namespace longhand::embeddings
