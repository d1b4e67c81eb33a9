#pragma once

#include <arm_neon.h>

#include <cstddef>
#include <cstdint>

namespace longhand::simd {

// The 64-bit Arm instruction set, with the members of Portable.
struct Neon {
  static constexpr size_t kLanes = 4;
  static constexpr size_t kRegisters = 32;
  using Vec = float32x4_t;

  static Vec load(const float* from) { return vld1q_f32(from); }
  static void store(float* to, Vec vector) { vst1q_f32(to, vector); }
  static Vec broadcast(float value) { return vdupq_n_f32(value); }
  static Vec add(Vec a, Vec b) { return vaddq_f32(a, b); }
  static Vec multiply(Vec a, Vec b) { return vmulq_f32(a, b); }
  static Vec maximum(Vec a, Vec b) { return vmaxq_f32(a, b); }
  static Vec overRoot(Vec a, Vec b) { return vdivq_f32(a, vsqrtq_f32(b)); }
  static Vec multiplyAdd(Vec a, Vec b, Vec c) { return vfmaq_f32(c, a, b); }
  static float sum(Vec vector) { return vaddvq_f32(vector); }
  static uint32_t greater(Vec a, Vec b) {
    constexpr uint32_t kBits[kLanes] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcgtq_f32(a, b), vld1q_u32(kBits)));
  }
};

}  // namespace longhand::simd
