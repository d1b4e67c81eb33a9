#pragma once

#include "embeddings/kernels.h"
#include "simd/panel-product.h"

namespace longhand::embeddings {

template <typename Simd>
class NeighbourKernel {
 public:
  static void scan(const NeighbourBlock& block) {
    const size_t last = block.targets.size() - 1;
    for (size_t first = 0; first < block.targets.size(); first += kRows) {
      const float* rows[kRows];
      float scales[kRows];
      for (size_t row = 0; row < kRows; ++row) {
        const size_t target = std::min(first + row, last);
        rows[row] = block.vectors + block.targets[target] * block.dim;
        scales[row] = block.inverseNorms[target];
        const float* ahead = block.vectors + block.targets[std::min(target + kRows, last)] * block.dim;
        for (size_t d = 0; d < block.dim; d += simd::kCacheLineFloats) LONGHAND_PREFETCH(ahead + d);
      }
      for (size_t query = 0; query < block.queries.size(); query += kColumns)
        scanPanel(block, rows, scales, first, query);
    }
  }

 private:
  using Product = simd::PanelProduct<Simd>;
  static constexpr size_t kRows = Product::kRows;
  static constexpr size_t kColumns = Product::kColumns;

  static void scanPanel(const NeighbourBlock& block, const float* const* rows, const float* scales,
                        size_t firstTarget, size_t firstQuery) {
    Product product(rows, block.panels.row(firstQuery / kColumns), block.dim);
    // Few cosines beat their query's k-th best, so most never leave the registers.
    bool any = false;
    LONGHAND_UNROLL for (size_t i = 0; i < Product::kVectors; ++i) {
      product.sums[i] = Simd::multiply(product.sums[i], Simd::broadcast(scales[Product::rowOf(i)]));
      any |=
          Simd::anyGreater(product.sums[i], Simd::load(block.thresholds + firstQuery + Product::columnOf(i)));
    }
    if (!any) return;

    float cosines[kRows * kColumns];
    LONGHAND_UNROLL for (size_t i = 0; i < Product::kVectors; ++i)
        Simd::store(cosines + i * Simd::kLanes, product.sums[i]);
    const size_t count = std::min(kRows, block.targets.size() - firstTarget) * kColumns;
    for (size_t i = 0; i < count; ++i) {
      const size_t query = firstQuery + i % kColumns;
      if (cosines[i] > block.thresholds[query])
        block.offer(query, block.targets[firstTarget + i / kColumns], cosines[i]);
    }
  }
};

}  // namespace longhand::embeddings
