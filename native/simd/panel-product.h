#pragma once

#include <cstddef>

#include "simd/target.h"

namespace longhand::simd {

// What PanelProduct asks of an arithmetic, here for floats. The others are of 16-bit integers.
template <typename Simd>
struct FloatArithmetic : Simd {
  using Element = float;
  using Sum = float;
  // Elements that one lane takes in one step.
  static constexpr size_t kDepth = 1;

  static typename Simd::Vec zero() { return Simd::broadcast(0); }
  static typename Simd::Vec repeat(const float* from) { return Simd::broadcast(*from); }
};

// The dot products of kRows rows with the kColumns columns of a panel, in three quarters of the registers.
template <typename Arithmetic>
struct PanelProduct {
  using Element = typename Arithmetic::Element;
  static constexpr size_t kDepth = Arithmetic::kDepth;
  static constexpr size_t kRows = 6;
  static constexpr size_t kRowVectors = Arithmetic::kRegisters / 8;
  static constexpr size_t kColumns = kRowVectors * Arithmetic::kLanes;
  static constexpr size_t kVectors = kRows * kRowVectors;

  // Row by row.
  typename Arithmetic::Vec sums[kVectors];

  // `length` is a multiple of kDepth.
  LONGHAND_INLINE PanelProduct(const Element* const* rows, const Element* panel, size_t length) {
    // The members could alias the inputs, and would be stored at every step.
    typename Arithmetic::Vec running[kVectors];
    LONGHAND_UNROLL for (size_t i = 0; i < kVectors; ++i) running[i] = Arithmetic::zero();
    for (size_t d = 0; d < length; d += kDepth, panel += kColumns * kDepth) {
      LONGHAND_UNROLL for (size_t i = 0; i < kVectors; ++i) {
        const auto columns = Arithmetic::load(panel + columnOf(i) * kDepth);
        running[i] = Arithmetic::multiplyAdd(Arithmetic::repeat(rows[rowOf(i)] + d), columns, running[i]);
      }
    }
    LONGHAND_UNROLL for (size_t i = 0; i < kVectors; ++i) sums[i] = running[i];
  }

  // Where a panel holds value d of a column.
  static constexpr size_t indexOf(size_t d, size_t column) {
    return (d / kDepth * kColumns + column) * kDepth + d % kDepth;
  }
  static constexpr size_t rowOf(size_t vector) { return vector / kRowVectors; }
  static constexpr size_t columnOf(size_t vector) { return vector % kRowVectors * Arithmetic::kLanes; }
};

}  // namespace longhand::simd
