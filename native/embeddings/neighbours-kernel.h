#pragma once

#include "embeddings/kernels.h"

namespace longhand::embeddings {

// A matrix product of kTargets rows by one panel of queries, in three quarters of the registers.
template <typename Simd>
struct NeighbourScan {
  using Vec = typename Simd::Vec;
  static constexpr size_t kTargets = 6;
  static constexpr size_t kVectors = Simd::kRegisters / 8;
  static constexpr size_t kPanelWidth = kVectors * Simd::kLanes;

  static void run(const NeighbourBlock& block) {
    const size_t last = block.targets.size() - 1;
    for (size_t first = 0; first < block.targets.size(); first += kTargets) {
      const float* rows[kTargets];
      float scales[kTargets];
      for (size_t t = 0; t < kTargets; ++t) {
        const size_t target = std::min(first + t, last);
        rows[t] = block.vectors + block.targets[target] * block.dim;
        scales[t] = block.inverseNorms[target];
        const float* ahead = block.vectors + block.targets[std::min(target + kTargets, last)] * block.dim;
        for (size_t d = 0; d < block.dim; d += simd::kCacheLineFloats) LONGHAND_PREFETCH(ahead + d);
      }
      for (size_t query = 0; query < block.queries.size(); query += kPanelWidth)
        scanTile(block, rows, scales, first, query);
    }
  }

 private:
  static void scanTile(const NeighbourBlock& block, const float* const* rows, const float* scales,
                       size_t firstTarget, size_t firstQuery) {
    Vec sums[kTargets * kVectors];
    LONGHAND_UNROLL for (size_t i = 0; i < kTargets * kVectors; ++i) sums[i] = Simd::broadcast(0);
    const float* panel = block.panels.row(firstQuery / kPanelWidth);
    for (size_t d = 0; d < block.dim; ++d, panel += kPanelWidth) {
      LONGHAND_UNROLL for (size_t i = 0; i < kTargets * kVectors; ++i) {
        const Vec queries = Simd::load(panel + i % kVectors * Simd::kLanes);
        sums[i] = Simd::multiplyAdd(Simd::broadcast(rows[i / kVectors][d]), queries, sums[i]);
      }
    }
    bool any = false;
    LONGHAND_UNROLL for (size_t i = 0; i < kTargets * kVectors; ++i) {
      sums[i] = Simd::multiply(sums[i], Simd::broadcast(scales[i / kVectors]));
      any |=
          Simd::anyGreater(sums[i], Simd::load(block.thresholds + firstQuery + i % kVectors * Simd::kLanes));
    }
    if (!any) return;

    float cosines[kTargets * kPanelWidth];
    LONGHAND_UNROLL for (size_t i = 0; i < kTargets * kVectors; ++i)
        Simd::store(cosines + i * Simd::kLanes, sums[i]);
    const size_t count = std::min(kTargets, block.targets.size() - firstTarget) * kPanelWidth;
    for (size_t i = 0; i < count; ++i) {
      const size_t query = firstQuery + i % kPanelWidth;
      if (cosines[i] > block.thresholds[query])
        block.offer(query, block.targets[firstTarget + i / kPanelWidth], cosines[i]);
    }
  }
};

}  // namespace longhand::embeddings
