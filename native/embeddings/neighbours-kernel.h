#pragma once

#include "embeddings/contenders.h"
#include "embeddings/kernels.h"
#include "simd/panel-product.h"

namespace longhand::embeddings {

// Estimates the cosines of a run of targets by a matrix product, which may be of 16-bit integers, and adds to
// the contenders only those that could be among a query's best. The error is bounded, so none is missed.
template <typename Simd, typename Arithmetic>
class NeighbourKernel {
 public:
  static void scan(Contenders<Simd>& contenders, size_t from, size_t end) {
    NeighbourKernel kernel(contenders);
    for (; from < end; from += kRows) kernel.scanTargets(from, end - 1);
  }

 private:
  using Product = simd::PanelProduct<Arithmetic>;
  using Element = typename Arithmetic::Element;
  using Sum = typename Arithmetic::Sum;
  static constexpr size_t kRows = Product::kRows;
  static constexpr size_t kColumns = Product::kColumns;
  // Vectors are scaled to this length, so that a value fits in 16 bits and a product in 32.
  static constexpr double kLength = 32000;
  static constexpr double kToCosine = 1 / (kLength * kLength);

  // One target against a run of queries.
  struct Estimates {
    Sum lanes[Arithmetic::kLanes];
    size_t target;
    size_t firstQuery;
  };

  explicit NeighbourKernel(Contenders<Simd>& contenders)
      : contenders_(contenders),
        block_(contenders.block()),
        length_(simd::roundUp(block_.dim(), Product::kDepth)),
        // Cutting off fractions moves each of the two vectors by less than sqrt(dim).
        errorBound_(2 * std::sqrt(static_cast<double>(block_.dim())) * (kLength + 1000)),
        panels_(simd::roundUp(block_.queryCount(), kColumns) * length_),
        rows_(kRows * length_),
        // Nothing passes the threshold of the columns that pad the last panel.
        thresholds_(panels_.size() / length_, std::numeric_limits<Sum>::max()) {
    for (size_t query = 0; query < block_.queryCount(); ++query) {
      setThreshold(query);
      scale(block_.query(query), rows_.data());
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
  }

  // Puts the runs that pass a threshold in `estimates_`, and returns how many. Inlined, it spills a sum.
  LONGHAND_NOINLINE unsigned estimate(const Element* const* rows, size_t firstTarget, size_t firstQuery) {
    const Product product(rows, &panels_[firstQuery * length_], length_);
    unsigned passing = 0;
    LONGHAND_UNROLL for (size_t i = 0; i < Product::kVectors; ++i) {
      const size_t query = firstQuery + Product::columnOf(i);
      if (Arithmetic::greater(product.sums[i], Arithmetic::load(&thresholds_[query])) == 0) continue;
      Arithmetic::store(estimates_[passing].lanes, product.sums[i]);
      estimates_[passing].target = firstTarget + Product::rowOf(i);
      estimates_[passing++].firstQuery = query;
    }
    return passing;
  }

  void keepPassing(const Estimates& estimates) {
    const Sum* const thresholds = &thresholds_[estimates.firstQuery];
    for (uint32_t lanes =
             Arithmetic::greater(Arithmetic::load(estimates.lanes), Arithmetic::load(thresholds));
         lanes != 0; lanes &= lanes - 1) {
      const size_t lane = lowestBit(lanes), query = estimates.firstQuery + lane;
      contenders_.add(query, estimates.target, static_cast<float>(estimates.lanes[lane] * kToCosine),
                      static_cast<float>(errorOf(query) * kToCosine));
      setThreshold(query);
    }
  }

  // A query of zeros ties with every target, but its estimates are exact.
  double errorOf(size_t query) const { return block_.query(query).inverseNorm == 0 ? 0 : errorBound_; }

  void setThreshold(size_t query) {
    thresholds_[query] = static_cast<Sum>(contenders_.least(query) * (kLength * kLength) - errorOf(query));
  }

  Contenders<Simd>& contenders_;
  const NeighbourBlock& block_;
  const size_t length_;
  const double errorBound_;
  simd::AlignedVector<Element> panels_;
  std::vector<Element> rows_;
  simd::AlignedVector<Sum> thresholds_;
  Estimates estimates_[Product::kVectors];
};

}  // namespace longhand::embeddings
