#pragma once

#include "simd/matrix.h"
#include "simd/target.h"

namespace longhand::simd {

// Arithmetic on rows of `tiles` x Width vectors. Width is fixed at compile time so that one tile of a
// running sum stays in registers while the rows pass by.
template <typename Simd, size_t Width>
struct TiledRows {
  using Vec = typename Simd::Vec;
  static constexpr size_t kLanes = Simd::kLanes;
  static constexpr size_t kTileFloats = Width * kLanes;

  size_t floats;

  void prefetch(const float* row) const {
    for (size_t tile = 0; tile < floats; tile += kTileFloats) {
      LONGHAND_UNROLL for (size_t i = 0; i < kTileFloats; i += kCacheLineFloats)
          LONGHAND_PREFETCH(row + tile + i);
    }
  }

  void mean(float* const* rows, size_t count, float* result) const {
    const Vec scale = Simd::broadcast(1.0f / static_cast<float>(count));
    for (size_t tile = 0; tile < floats; tile += kTileFloats) {
      Vec sums[Width];
      load(rows[0] + tile, sums);
      for (size_t index = 1; index < count; ++index) {
        const float* row = tileOf(rows[index], tile);
        LONGHAND_UNROLL for (size_t i = 0; i < Width; ++i) sums[i] =
            Simd::add(sums[i], Simd::load(row + i * kLanes));
      }
      LONGHAND_UNROLL for (size_t i = 0; i < Width; ++i)
          Simd::store(result + tile + i * kLanes, Simd::multiply(sums[i], scale));
    }
  }

  // results[i] = rows[i] . vector
  void dots(float* const* rows, size_t count, const float* vector, float* results) const {
    for (size_t tile = 0; tile < floats; tile += kTileFloats) {
      Vec held[Width];
      load(vector + tile, held);
      for (size_t index = 0; index < count; ++index) {
        const float* row = tileOf(rows[index], tile);
        Vec sums[2] = {Simd::broadcast(0), Simd::broadcast(0)};
        LONGHAND_UNROLL for (size_t i = 0; i < Width; ++i) {
          sums[i % 2] = Simd::multiplyAdd(held[i], Simd::load(row + i * kLanes), sums[i % 2]);
        }
        const float dot = Simd::sum(Simd::add(sums[0], sums[1]));
        results[index] = tile == 0 ? dot : results[index] + dot;
      }
    }
  }

  // A linear layer's backward step: inputStep = sum of errors[i] rows[i], and rows[i] += errors[i] input.
  void backpropagate(float* const* rows, size_t count, const float* errors, const float* input,
                     float* inputStep) const {
    for (size_t tile = 0; tile < floats; tile += kTileFloats) {
      const float* inputTile = tileOf(input, tile);
      Vec sums[Width];
      LONGHAND_UNROLL for (size_t i = 0; i < Width; ++i) sums[i] = Simd::broadcast(0);
      for (size_t index = 0; index < count; ++index) {
        float* row = tileOf(rows[index], tile);
        const Vec error = Simd::broadcast(errors[index]);
        LONGHAND_UNROLL for (size_t i = 0; i < Width; ++i) {
          const Vec weights = Simd::load(row + i * kLanes);
          sums[i] = Simd::multiplyAdd(error, weights, sums[i]);
          Simd::store(row + i * kLanes,
                      Simd::multiplyAdd(error, Simd::load(inputTile + i * kLanes), weights));
        }
      }
      LONGHAND_UNROLL for (size_t i = 0; i < Width; ++i) Simd::store(inputStep + tile + i * kLanes, sums[i]);
    }
  }

  // rows[i] += scale step
  void addToEach(float* const* rows, size_t count, float scale, const float* step) const {
    for (size_t tile = 0; tile < floats; tile += kTileFloats) {
      Vec held[Width];
      LONGHAND_UNROLL for (size_t i = 0; i < Width; ++i) held[i] =
          Simd::multiply(Simd::broadcast(scale), Simd::load(step + tile + i * kLanes));
      for (size_t index = 0; index < count; ++index) {
        float* row = tileOf(rows[index], tile);
        LONGHAND_UNROLL for (size_t i = 0; i < Width; ++i)
            Simd::store(row + i * kLanes, Simd::add(held[i], Simd::load(row + i * kLanes)));
      }
    }
  }

 private:
  // Unless the sum is hidden from it, GCC keeps an offset for each of a tile's vectors, and runs out of
  // registers.
  template <typename Float>
  static Float* tileOf(Float* row, size_t tile) {
    Float* start = row + tile;
    LONGHAND_OPAQUE(start);
    return start;
  }

  static void load(const float* from, Vec (&tile)[Width]) {
    LONGHAND_UNROLL for (size_t i = 0; i < Width; ++i) tile[i] = Simd::load(from + i * kLanes);
  }
};

}  // namespace longhand::simd
