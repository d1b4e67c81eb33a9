#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "simd/byte-product.h"
#include "simd/level.h"
#include "simd/matrix.h"
#include "simd/target.h"

// What the SIMD kernels take. kernel-bodies.h has their one body; each kernels-*.cc compiles it for a CPU.
// This header includes all that the bodies use, for the reason that simd/target.h gives.
namespace longhand::network {

// A matrix, row by row. Its width is a multiple of 16, as is every length below.
struct Floats {
  float* data;
  size_t rows, columns;

  float* row(size_t index) const { return data + index * columns; }
  size_t size() const { return rows * columns; }
};

// The most columns that a panel of a matrix product has, on any CPU.
constexpr size_t kWidestPanel = 64;

struct Kernels {
  // product = a b, or a bᵀ. `panel` has room for kWidestPanel rows of a.
  void (*multiply)(Floats a, Floats b, bool transposed, Floats product, float* panel);
  void (*softmax)(float* scores, size_t length);
  void (*addScaled)(float* sum, float scale, const float* values, size_t length);
  float (*sumOfSquares)(const float* values, size_t length);
  // RMSProp.
  void (*updateLayer)(float* layer, float* squares, Floats gradient, float rate, float renewal);
  // See simd/byte-product.h.
  void (*multiplyBytes)(const int8_t* matrix, const uint8_t* values, size_t columns, size_t rows,
                        int32_t* sums);
};

extern const Kernels kBaselineKernels, kNeonKernels, kAvx2Kernels, kAvx512Kernels;

inline const Kernels& kernelsFor([[maybe_unused]] simd::Level level) {
#ifdef LONGHAND_X86
  if (level == simd::Level::kAvx512) return kAvx512Kernels;
  if (level == simd::Level::kAvx2) return kAvx2Kernels;
#endif
#ifdef LONGHAND_NEON
  if (level == simd::Level::kNeon) return kNeonKernels;
#endif
  return kBaselineKernels;
}

}  // namespace longhand::network
