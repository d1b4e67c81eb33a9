#pragma once

#include <immintrin.h>

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "simd/target.h"

// The x86-64 instruction sets, with the members of Portable.
namespace longhand::simd {

inline int32_t pairAt(const int16_t* from) {
  int32_t pair;
  std::memcpy(&pair, from, sizeof pair);
  return pair;
}

struct Sse2 {
  static constexpr size_t kLanes = 4;
  static constexpr size_t kRegisters = 16;
  using Vec = __m128;

  static Vec load(const float* from) { return _mm_loadu_ps(from); }
  static void store(float* to, Vec vector) { _mm_storeu_ps(to, vector); }
  static Vec broadcast(float value) { return _mm_set1_ps(value); }
  static Vec add(Vec a, Vec b) { return _mm_add_ps(a, b); }
  static Vec multiply(Vec a, Vec b) { return _mm_mul_ps(a, b); }
  static Vec maximum(Vec a, Vec b) { return _mm_max_ps(a, b); }
  static Vec overRoot(Vec a, Vec b) { return _mm_div_ps(a, _mm_sqrt_ps(b)); }
  static Vec multiplyAdd(Vec a, Vec b, Vec c) { return add(multiply(a, b), c); }
  static float sum(Vec vector) {
    const Vec pairs = add(vector, _mm_movehl_ps(vector, vector));
    return pairs[0] + pairs[1];
  }
  static uint32_t greater(Vec a, Vec b) { return _mm_movemask_ps(_mm_cmpgt_ps(a, b)); }
};

LONGHAND_TARGET_BEGIN("avx2,fma")
struct Avx2 {
  static constexpr size_t kLanes = 8;
  static constexpr size_t kRegisters = 16;
  using Vec = __m256;

  static Vec load(const float* from) { return _mm256_loadu_ps(from); }
  static void store(float* to, Vec vector) { _mm256_storeu_ps(to, vector); }
  static Vec broadcast(float value) { return _mm256_set1_ps(value); }
  static Vec add(Vec a, Vec b) { return _mm256_add_ps(a, b); }
  static Vec multiply(Vec a, Vec b) { return _mm256_mul_ps(a, b); }
  static Vec maximum(Vec a, Vec b) { return _mm256_max_ps(a, b); }
  static Vec overRoot(Vec a, Vec b) { return _mm256_div_ps(a, _mm256_sqrt_ps(b)); }
  static Vec multiplyAdd(Vec a, Vec b, Vec c) { return _mm256_fmadd_ps(a, b, c); }
  static float sum(Vec vector) {
    return Sse2::sum(Sse2::add(_mm256_castps256_ps128(vector), _mm256_extractf128_ps(vector, 1)));
  }
  static uint32_t greater(Vec a, Vec b) { return _mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_GT_OQ)); }
};

// An arithmetic for PanelProduct that takes two 16-bit products a lane, twice as many as floats do.
struct Avx2Int16 {
  static constexpr size_t kLanes = 8;
  static constexpr size_t kRegisters = 16;
  static constexpr size_t kDepth = 2;
  using Element = int16_t;
  using Sum = int32_t;
  // Not __m256i: converting it at each addition costs GCC a register, and a sum then spills.
  using Vec = Sum __attribute__((vector_size(32)));

  static Vec zero() { return Vec{}; }
  static Vec load(const void* from) { return Vec(_mm256_loadu_si256(static_cast<const __m256i*>(from))); }
  static void store(void* to, Vec vector) { _mm256_storeu_si256(static_cast<__m256i*>(to), __m256i(vector)); }
  static Vec repeat(const Element* from) { return Vec(_mm256_set1_epi32(pairAt(from))); }
  static Vec multiplyAdd(Vec a, Vec b, Vec c) { return Vec(_mm256_madd_epi16(__m256i(a), __m256i(b))) + c; }
  static uint32_t greater(Vec a, Vec b) { return _mm256_movemask_ps(__m256(a > b)); }
};
LONGHAND_TARGET_END

LONGHAND_TARGET_BEGIN("avx512f,avx512bw,avx2,fma")
struct Avx512 {
  static constexpr size_t kLanes = 16;
  static constexpr size_t kRegisters = 32;
  using Vec = __m512;

  static Vec load(const float* from) { return _mm512_loadu_ps(from); }
  static void store(float* to, Vec vector) { _mm512_storeu_ps(to, vector); }
  static Vec broadcast(float value) { return _mm512_set1_ps(value); }
  static Vec add(Vec a, Vec b) { return _mm512_add_ps(a, b); }
  static Vec multiply(Vec a, Vec b) { return _mm512_mul_ps(a, b); }
  // Masked, as GCC 12 warns of an uninitialised value in the plain forms.
  static Vec maximum(Vec a, Vec b) { return _mm512_maskz_max_ps(0xffff, a, b); }
  static Vec overRoot(Vec a, Vec b) { return _mm512_div_ps(a, _mm512_maskz_sqrt_ps(0xffff, b)); }
  static Vec multiplyAdd(Vec a, Vec b, Vec c) { return _mm512_fmadd_ps(a, b, c); }
  // Not _mm512_reduce_add_ps, for which GCC 12 warns of an uninitialised value in its own header.
  static float sum(Vec vector) {
    float lanes[kLanes];
    store(lanes, vector);
    return Avx2::sum(Avx2::add(Avx2::load(lanes), Avx2::load(lanes + Avx2::kLanes)));
  }
  static uint32_t greater(Vec a, Vec b) { return _mm512_cmp_ps_mask(a, b, _CMP_GT_OQ); }
};

struct Avx512Int16 {
  static constexpr size_t kLanes = 16;
  static constexpr size_t kRegisters = 32;
  static constexpr size_t kDepth = 2;
  using Element = int16_t;
  using Sum = int32_t;
  using Vec = Sum __attribute__((vector_size(64)));

  static Vec zero() { return Vec{}; }
  static Vec load(const void* from) { return Vec(_mm512_loadu_si512(from)); }
  static void store(void* to, Vec vector) { _mm512_storeu_si512(to, __m512i(vector)); }
  static Vec repeat(const Element* from) { return Vec(_mm512_set1_epi32(pairAt(from))); }
  static Vec multiplyAdd(Vec a, Vec b, Vec c) { return Vec(_mm512_madd_epi16(__m512i(a), __m512i(b))) + c; }
  static uint32_t greater(Vec a, Vec b) { return _mm512_cmpgt_epi32_mask(__m512i(a), __m512i(b)); }
};
LONGHAND_TARGET_END

}  // namespace longhand::simd
