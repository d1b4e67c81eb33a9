#pragma once

#include <cstddef>
#include <cstdint>

#include "simd/level.h"
#include "simd/target.h"

#ifdef LONGHAND_X86
#include <immintrin.h>
#endif
#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

// sums = matrix values, exactly. The values are below 128, the columns a multiple of 32, and the rows of 4.
namespace longhand::simd {

struct PortableBytes {
  static void multiply(const int8_t* matrix, const uint8_t* values, size_t columns, size_t rows,
                       int32_t* sums) {
    for (size_t row = 0; row < rows; ++row, matrix += columns) {
      int32_t sum = 0;
      for (size_t i = 0; i < columns; ++i) sum += matrix[i] * static_cast<int8_t>(values[i]);
      sums[row] = sum;
    }
  }
};

#ifdef __wasm_simd128__
// WebAssembly multiplies and adds only 16-bit lanes. The even and the odd bytes are widened in place by
// shifts, which most CPUs do faster than the shuffles that widen a half.
struct WasmBytes {
  static void multiply(const int8_t* matrix, const uint8_t* values, size_t columns, size_t rows,
                       int32_t* sums) {
    constexpr size_t kRows = 4;
    for (size_t row = 0; row < rows; row += kRows, matrix += kRows * columns) {
      v128_t running[kRows] = {};
      for (size_t i = 0; i < columns; i += sizeof(v128_t)) {
        const v128_t held = wasm_v128_load(values + i);
        const v128_t even = evenBytes(held), odd = oddBytes(held);
        LONGHAND_UNROLL for (size_t r = 0; r < kRows; ++r) {
          const v128_t weights = wasm_v128_load(matrix + r * columns + i);
          running[r] +=
              wasm_i32x4_dot_i16x8(even, evenBytes(weights)) + wasm_i32x4_dot_i16x8(odd, oddBytes(weights));
        }
      }
      wasm_v128_store(sums + row,
                      addPairs(addPairs(running[0], running[1]), addPairs(running[2], running[3])));
    }
  }

 private:
  static v128_t oddBytes(v128_t bytes) { return wasm_i16x8_shr(bytes, 8); }
  static v128_t evenBytes(v128_t bytes) { return oddBytes(wasm_i16x8_shl(bytes, 8)); }
  static v128_t addPairs(v128_t a, v128_t b) {
    return wasm_i32x4_shuffle(a, b, 0, 2, 4, 6) + wasm_i32x4_shuffle(a, b, 1, 3, 5, 7);
  }
};
using BaselineBytes = WasmBytes;
#else
using BaselineBytes = PortableBytes;
#endif

#ifdef LONGHAND_X86
LONGHAND_TARGET_BEGIN("avx2")
struct Avx2Bytes {
  static void multiply(const int8_t* matrix, const uint8_t* values, size_t columns, size_t rows,
                       int32_t* sums) {
    using Sums = int32_t __attribute__((vector_size(32)));
    constexpr size_t kRows = 4;
    const __m256i ones = _mm256_set1_epi16(1);
    for (size_t row = 0; row < rows; row += kRows, matrix += kRows * columns) {
      Sums running[kRows] = {};
      for (size_t i = 0; i < columns; i += sizeof(__m256i)) {
        const __m256i held = load(values + i);
        // A pair of products is at most 2 x 127 x 128, so it never saturates.
        LONGHAND_UNROLL for (size_t r = 0; r < kRows; ++r) running[r] +=
            Sums(_mm256_madd_epi16(_mm256_maddubs_epi16(held, load(matrix + r * columns + i)), ones));
      }
      const __m256i halves = _mm256_hadd_epi32(_mm256_hadd_epi32(__m256i(running[0]), __m256i(running[1])),
                                               _mm256_hadd_epi32(__m256i(running[2]), __m256i(running[3])));
      _mm_storeu_si128(reinterpret_cast<__m128i*>(sums + row),
                       _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1)));
    }
  }

 private:
  static __m256i load(const void* from) { return _mm256_loadu_si256(static_cast<const __m256i*>(from)); }
};
LONGHAND_TARGET_END
#endif

}  // namespace longhand::simd
