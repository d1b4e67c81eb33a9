#pragma once

#include "embeddings/kernels.h"
#include "simd/panel-product.h"

namespace longhand::embeddings {

// Estimates every cosine of a block by a matrix product, which may be of 16-bit integers, and offers the
// block only the targets that could join a query's best. The estimates' error is bounded, so none is missed.
template <typename Arithmetic>
class NeighbourKernel {
 public:
  static void scan(NeighbourBlock& block) {
    NeighbourKernel kernel(block);
    for (size_t first = 0; first < block.targetCount(); first += kRows) kernel.scanTargets(first);
  }

 private:
  using Product = simd::PanelProduct<Arithmetic>;
  using Element = typename Arithmetic::Element;
  using Sum = typename Arithmetic::Sum;
  static constexpr size_t kRows = Product::kRows;
  static constexpr size_t kColumns = Product::kColumns;
  // Vectors are scaled to this length, so that a value fits in 16 bits and a product in 32.
  static constexpr double kLength = 32000;

  // One target against a run of queries.
  struct Estimates {
    Sum lanes[Arithmetic::kLanes];
    size_t target;
    size_t firstQuery;
  };

  explicit NeighbourKernel(NeighbourBlock& block)
      : block_(block),
        length_(simd::roundUp(block.dim(), Product::kDepth)),
        // Cutting off fractions moves each of the two vectors by less than sqrt(dim).
        errorBound_(2 * std::sqrt(static_cast<double>(block.dim())) * (kLength + 1000)),
        panels_(simd::roundUp(block.queryCount(), kColumns) * length_),
        rows_(kRows * length_),
        thresholds_(block.queryCount(), std::numeric_limits<Sum>::lowest()) {
    // Nothing passes the threshold of the columns that pad the last panel.
    thresholds_.resize(panels_.size() / length_, std::numeric_limits<Sum>::max());
    for (size_t query = 0; query < block.queryCount(); ++query) {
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

  void scanTargets(size_t first) {
    const size_t last = block_.targetCount() - 1;
    const Element* rows[kRows];
    for (size_t row = 0; row < kRows; ++row) {
      scale(block_.target(std::min(first + row, last)), &rows_[row * length_]);
      rows[row] = &rows_[row * length_];
      const float* ahead = block_.target(std::min(first + row + kRows, last)).values;
      for (size_t d = 0; d < block_.dim(); d += simd::kCacheLineFloats) LONGHAND_PREFETCH(ahead + d);
    }
    for (size_t query = 0; query < thresholds_.size(); query += kColumns) {
      const Product product(rows, &panels_[query * length_], length_);
      unsigned passing = 0;
      LONGHAND_UNROLL for (size_t i = 0; i < Product::kVectors; ++i) {
        const auto thresholds = Arithmetic::load(&thresholds_[query + Product::columnOf(i)]);
        if (!Arithmetic::anyGreater(product.sums[i], thresholds)) continue;
        Arithmetic::store(estimates_[passing].lanes, product.sums[i]);
        estimates_[passing].target = first + Product::rowOf(i);
        estimates_[passing++].firstQuery = query + Product::columnOf(i);
      }
      for (unsigned i = 0; i < passing && estimates_[i].target <= last; ++i) offerPassing(estimates_[i]);
    }
  }

  void offerPassing(const Estimates& estimates) {
    for (size_t lane = 0; lane < Arithmetic::kLanes; ++lane) {
      const size_t query = estimates.firstQuery + lane;
      if (estimates.lanes[lane] <= thresholds_[query]) continue;
      const double worstKept = block_.offer(query, estimates.target);
      // A query of zeros ties with every target, but its estimates are exact.
      const double error = block_.query(query).inverseNorm == 0 ? 0 : errorBound_;
      thresholds_[query] = static_cast<Sum>(worstKept * kLength * kLength - error);
    }
  }

  NeighbourBlock& block_;
  const size_t length_;
  const double errorBound_;
  std::vector<Element> panels_;
  std::vector<Element> rows_;
  std::vector<Sum> thresholds_;
  Estimates estimates_[Product::kVectors];
};

}  // namespace longhand::embeddings
