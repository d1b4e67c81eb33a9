#pragma once

#include "simd/matrix.h"
#include "simd/target.h"

namespace longhand::simd {

// The dot products of kRows rows with the kColumns columns of a panel, in three quarters of the registers.
// A panel holds value d of column c at [d * kColumns + c].
template <typename Simd>
struct PanelProduct {
  using Vec = typename Simd::Vec;
  static constexpr size_t kRows = 6;
  static constexpr size_t kRowVectors = Simd::kRegisters / 8;
  static constexpr size_t kColumns = kRowVectors * Simd::kLanes;
  static constexpr size_t kVectors = kRows * kRowVectors;

  // Row by row.
  Vec sums[kVectors];

  LONGHAND_INLINE PanelProduct(const float* const* rows, const float* panel, size_t dim) {
    LONGHAND_UNROLL for (size_t i = 0; i < kVectors; ++i) sums[i] = Simd::broadcast(0);
    for (size_t d = 0; d < dim; ++d, panel += kColumns) {
      LONGHAND_UNROLL for (size_t i = 0; i < kVectors; ++i) {
        const Vec columns = Simd::load(panel + columnOf(i));
        sums[i] = Simd::multiplyAdd(Simd::broadcast(rows[rowOf(i)][d]), columns, sums[i]);
      }
    }
  }

  static constexpr size_t rowOf(size_t vector) { return vector / kRowVectors; }
  static constexpr size_t columnOf(size_t vector) { return vector % kRowVectors * Simd::kLanes; }
};

}  // namespace longhand::simd
