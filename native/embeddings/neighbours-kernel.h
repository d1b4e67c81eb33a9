#pragma once

#include "embeddings/kernels.h"
#include "simd/panel-product.h"

namespace longhand::embeddings {

// Estimates the cosines of a run of targets by a matrix product, which may be of 16-bit integers, and offers
// the block only the targets that could be among a query's best. The estimates' error is bounded, so none is
// missed. Offers wait, since later targets rule most of them out.
template <typename Arithmetic>
class NeighbourKernel {
 public:
  static void scan(NeighbourBlock& block, size_t from, size_t end) {
    NeighbourKernel kernel(block);
    for (; from < end; from += kRows) kernel.scanTargets(from, end - 1);
    kernel.offerWaiting();
  }

 private:
  using Product = simd::PanelProduct<Arithmetic>;
  using Element = typename Arithmetic::Element;
  using Sum = typename Arithmetic::Sum;
  static constexpr size_t kRows = Product::kRows;
  static constexpr size_t kColumns = Product::kColumns;
  // Vectors are scaled to this length, so that a value fits in 16 bits and a product in 32.
  static constexpr double kLength = 32000;
  static constexpr size_t kMostWaiting = size_t{1} << 18;

  // One target against a run of queries.
  struct Estimates {
    Sum lanes[Arithmetic::kLanes];
    size_t target;
    size_t firstQuery;
  };

  struct Offer {
    uint32_t query;
    uint32_t target;
    Sum estimate;
  };

  explicit NeighbourKernel(NeighbourBlock& block)
      : block_(block),
        length_(simd::roundUp(block.dim(), Product::kDepth)),
        // Cutting off fractions moves each of the two vectors by less than sqrt(dim).
        errorBound_(2 * std::sqrt(static_cast<double>(block.dim())) * (kLength + 1000)),
        panels_(simd::roundUp(block.queryCount(), kColumns) * length_),
        rows_(kRows * length_),
        // Nothing passes the threshold of the columns that pad the last panel.
        thresholds_(panels_.size() / length_, std::numeric_limits<Sum>::max()) {
    for (size_t query = 0; query < block.queryCount(); ++query) {
      const double least = block.leastCosine(query) * kLength * kLength;
      best_.insert(best_.end(), block.k() + 1, static_cast<Sum>(least));
      thresholds_[query] = static_cast<Sum>(least - errorBound_);
      scale(block.query(query), rows_.data());
      Element* panel = &panels_[(query - query % kColumns) * length_];
      for (size_t d = 0; d < length_; ++d) panel[Product::indexOf(d, query % kColumns)] = rows_[d];
    }
  }

  void scale(NeighbourBlock::Row row, Element* result) const {
    const double factor = kLength * row.inverseNorm;
    for (size_t d = 0, dim = block_.dim(); d < dim; ++d)
      result[d] = static_cast<Element>(row.values[d] * factor);
  }

  void scanTargets(size_t first, size_t last) {
    const Element* rows[kRows];
    for (size_t row = 0; row < kRows; ++row) {
      scale(block_.target(std::min(first + row, last)), &rows_[row * length_]);
      rows[row] = &rows_[row * length_];
      const float* ahead = block_.target(std::min(first + row + kRows, last)).values;
      for (size_t d = 0; d < block_.dim(); d += simd::kCacheLineFloats) LONGHAND_PREFETCH(ahead + d);
    }
    for (size_t query = 0; query < thresholds_.size(); query += kColumns) {
      const unsigned passing = estimate(rows, first, query);
      for (unsigned i = 0; i < passing && estimates_[i].target <= last; ++i) keepPassing(estimates_[i]);
    }
    if (waiting_.size() >= kMostWaiting) offerWaiting();
  }

  // Puts the runs that pass a threshold in `estimates_`, and returns how many. Inlined, it spills a sum.
  LONGHAND_NOINLINE unsigned estimate(const Element* const* rows, size_t firstTarget, size_t firstQuery) {
    const Product product(rows, &panels_[firstQuery * length_], length_);
    unsigned passing = 0;
    LONGHAND_UNROLL for (size_t i = 0; i < Product::kVectors; ++i) {
      const size_t query = firstQuery + Product::columnOf(i);
      if (!Arithmetic::anyGreater(product.sums[i], Arithmetic::load(&thresholds_[query]))) continue;
      Arithmetic::store(estimates_[passing].lanes, product.sums[i]);
      estimates_[passing].target = firstTarget + Product::rowOf(i);
      estimates_[passing++].firstQuery = query;
    }
    return passing;
  }

  void keepPassing(const Estimates& estimates) {
    const size_t k = block_.k();
    for (size_t lane = 0; lane < Arithmetic::kLanes; ++lane) {
      const size_t query = estimates.firstQuery + lane;
      const Sum estimate = estimates.lanes[lane];
      if (estimate <= thresholds_[query]) continue;
      waiting_.push_back({static_cast<uint32_t>(query), static_cast<uint32_t>(estimates.target), estimate});
      // An insertion with no branches.
      Sum* best = &best_[query * (k + 1)];
      for (size_t i = k; i > 0; --i) best[i] = std::max(best[i], std::min(best[i - 1], estimate));
      best[0] = std::max(best[0], estimate);
      // Both estimates may be off. A query of zeros ties with every target, but its estimates are exact.
      const double margin = block_.query(query).inverseNorm == 0 ? 0 : 2 * errorBound_;
      thresholds_[query] = static_cast<Sum>(best[k] - margin);
    }
  }

  void offerWaiting() {
    for (const auto [query, target, estimate] : waiting_) {
      if (estimate >= thresholds_[query]) block_.offer(query, target);
    }
    waiting_.clear();
  }

  NeighbourBlock& block_;
  const size_t length_;
  const double errorBound_;
  simd::AlignedVector<Element> panels_;
  std::vector<Element> rows_;
  // Each query's best estimates, in falling order: k, and one more in case the query is among them.
  std::vector<Sum> best_;
  simd::AlignedVector<Sum> thresholds_;
  std::vector<Offer> waiting_;
  Estimates estimates_[Product::kVectors];
};

}  // namespace longhand::embeddings
