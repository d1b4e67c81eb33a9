#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace longhand::simd {

// What an instruction set gives a kernel, in plain C++ that the compiler maps to any CPU.
template <size_t Lanes, size_t Registers>
struct Portable {
  static constexpr size_t kLanes = Lanes;
  static constexpr size_t kRegisters = Registers;

  struct Vec {
    float lanes[Lanes];
  };

  static Vec load(const float* from) {
    Vec vector;
    std::memcpy(&vector, from, sizeof vector);
    return vector;
  }
  static void store(float* to, Vec vector) { std::memcpy(to, &vector, sizeof vector); }
  static Vec broadcast(float value) {
    Vec vector;
    for (float& lane : vector.lanes) lane = value;
    return vector;
  }
  static Vec add(Vec a, Vec b) {
    for (size_t i = 0; i < Lanes; ++i) a.lanes[i] += b.lanes[i];
    return a;
  }
  static Vec multiply(Vec a, Vec b) {
    for (size_t i = 0; i < Lanes; ++i) a.lanes[i] *= b.lanes[i];
    return a;
  }
  static Vec maximum(Vec a, Vec b) {
    for (size_t i = 0; i < Lanes; ++i) a.lanes[i] = a.lanes[i] > b.lanes[i] ? a.lanes[i] : b.lanes[i];
    return a;
  }
  // a / sqrt(b)
  static Vec overRoot(Vec a, Vec b) {
    for (size_t i = 0; i < Lanes; ++i) a.lanes[i] /= std::sqrt(b.lanes[i]);
    return a;
  }
  static Vec multiplyAdd(Vec a, Vec b, Vec c) { return add(multiply(a, b), c); }
  static float sum(Vec vector) {
    float total = 0;
    for (const float lane : vector.lanes) total += lane;
    return total;
  }
  // A bit for each lane.
  static uint32_t greater(Vec a, Vec b) {
    uint32_t bits = 0;
    for (size_t i = 0; i < Lanes; ++i) bits |= uint32_t{a.lanes[i] > b.lanes[i]} << i;
    return bits;
  }
};

}  // namespace longhand::simd
