#pragma once

#include "embeddings/kernels.h"

namespace longhand::embeddings {

// Adds a thread's change to a row (local - start) to the shared row, and leaves all three the same.
//
// Threads that moved a row the same way would overshoot if their changes were summed, while averaging would
// slow every other row. So, as in Adasum, a change is cut by its overlap with the others' (shared - start):
// share = reach - (ours . theirs) / (ours . ours), kept within [0, 1].
template <typename Simd>
void mergeRow(float* shared, float* local, float* start, size_t length, float reach) {
  using Vec = typename Simd::Vec;
  const Vec minusOne = Simd::broadcast(-1);
  Vec overlaps = Simd::broadcast(0);
  Vec squares = Simd::broadcast(0);
  for (size_t i = 0; i < length; i += Simd::kLanes) {
    const Vec ours = Simd::multiplyAdd(minusOne, Simd::load(start + i), Simd::load(local + i));
    const Vec theirs = Simd::multiplyAdd(minusOne, Simd::load(start + i), Simd::load(shared + i));
    overlaps = Simd::multiplyAdd(ours, theirs, overlaps);
    squares = Simd::multiplyAdd(ours, ours, squares);
    Simd::store(local + i, ours);
  }
  const float square = Simd::sum(squares);
  const Vec share =
      Simd::broadcast(square > 0 ? std::clamp(reach - Simd::sum(overlaps) / square, 0.0f, 1.0f) : 0);
  for (size_t i = 0; i < length; i += Simd::kLanes) {
    const Vec merged = Simd::multiplyAdd(share, Simd::load(local + i), Simd::load(shared + i));
    Simd::store(shared + i, merged);
    Simd::store(local + i, merged);
    Simd::store(start + i, merged);
  }
}

}  // namespace longhand::embeddings
