#pragma once

#include <immintrin.h>

#include <cstddef>
#include <cstdint>

#include "simd/target.h"

// Arithmetic on 16-bit lanes that each take two products of bytes in a step: four times as many as floats do.
namespace longhand::simd {

LONGHAND_TARGET_BEGIN("avx2,fma")
struct Avx2BytePairs {
  static constexpr size_t kLanes = 16;
  static constexpr size_t kRegisters = 16;
  using Vec = uint16_t __attribute__((vector_size(32)));

  static Vec load(const void* from) { return Vec(_mm256_loadu_si256(static_cast<const __m256i*>(from))); }
  // Two lanes at a time, since repeating one would take a shuffle as well as a load.
  static Vec repeat(uint32_t lanes) { return Vec(_mm256_set1_epi32(static_cast<int32_t>(lanes))); }
  // The sum of a lane's two products saturates. Adding it to `sums` wraps.
  static Vec multiplyAdd(Vec unsignedBytes, Vec signedBytes, Vec sums) {
    return Vec(_mm256_maddubs_epi16(__m256i(unsignedBytes), __m256i(signedBytes))) + sums;
  }
  // A bit for each lane, compared as signed.
  static uint32_t greater(Vec a, Vec b) {
    const __m256i lanes = _mm256_cmpgt_epi16(__m256i(a), __m256i(b));
    return _mm_movemask_epi8(
        _mm_packs_epi16(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1)));
  }
};
LONGHAND_TARGET_END

LONGHAND_TARGET_BEGIN("avx512f,avx512bw,avx2,fma")
struct Avx512BytePairs {
  static constexpr size_t kLanes = 32;
  static constexpr size_t kRegisters = 32;
  using Vec = uint16_t __attribute__((vector_size(64)));

  static Vec load(const void* from) { return Vec(_mm512_loadu_si512(from)); }
  static Vec repeat(uint32_t lanes) { return Vec(_mm512_set1_epi32(static_cast<int32_t>(lanes))); }
  static Vec multiplyAdd(Vec unsignedBytes, Vec signedBytes, Vec sums) {
    return Vec(_mm512_maddubs_epi16(__m512i(unsignedBytes), __m512i(signedBytes))) + sums;
  }
  static uint32_t greater(Vec a, Vec b) { return _mm512_cmpgt_epi16_mask(__m512i(a), __m512i(b)); }
};
LONGHAND_TARGET_END

}  // namespace longhand::simd
