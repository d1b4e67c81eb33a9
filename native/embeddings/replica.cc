#include "embeddings/replica.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/error.h"

namespace longhand::embeddings {

namespace {

// Threads that moved a row the same way would overshoot if their changes were summed, while averaging would
// slow every other row. So, as in Adasum, a change is cut by its overlap with the others' changes:
// share = reach - (ours . theirs) / (ours . ours), kept within [0, 1].
float shareToAdd(const float* local, const float* shared, const float* start, size_t length, float reach) {
  // Separate sums, which the compiler may keep in vectors.
  float overlaps[simd::kCacheLineFloats] = {};
  float squares[simd::kCacheLineFloats] = {};
  for (size_t line = 0; line < length; line += simd::kCacheLineFloats) {
    for (size_t i = 0; i < simd::kCacheLineFloats; ++i) {
      const float ours = local[line + i] - start[line + i];
      overlaps[i] += ours * (shared[line + i] - start[line + i]);
      squares[i] += ours * ours;
    }
  }
  const float overlap = std::accumulate(std::begin(overlaps), std::end(overlaps), 0.0f);
  const float square = std::accumulate(std::begin(squares), std::end(squares), 0.0f);
  return overlap > 0 ? std::clamp(reach - overlap / square, 0.0f, 1.0f) : 1;
}

}  // namespace

Replica::Replica(const simd::Matrix& shared, std::vector<uint32_t> rows, std::mutex& mutex)
    : shared_(shared),
      rows_(std::move(rows)),
      mutex_(mutex),
      slots_(shared.rows()),
      local_(rows_.size(), shared.stride()),
      start_(rows_.size(), shared.stride()) {
  for (uint32_t index = 0; index < slots_.size(); ++index) slots_[index] = 2 * index + 1;
  for (uint32_t copy = 0; copy < rows_.size(); ++copy) {
    requireArgument(rows_[copy] < slots_.size(), "expected common words in the vocabulary");
    slots_[rows_[copy]] = 2 * copy;
  }
  merge(1);
}

std::vector<uint32_t> Replica::firstRows(size_t count) {
  std::vector<uint32_t> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

void Replica::merge(unsigned threads) {
  // Some overshoot stands in for the steps that the others hid from this thread, but many would compound it.
  const float reach = 1 + 1.0f / static_cast<float>(threads);
  const std::lock_guard<std::mutex> lock(mutex_);
  for (size_t copy = 0; copy < rows_.size(); ++copy) {
    float* shared = shared_.row(rows_[copy]);
    float* local = local_.row(copy);
    float* start = start_.row(copy);
    const float share = shareToAdd(local, shared, start, local_.stride(), reach);
    for (size_t i = 0; i < local_.stride(); ++i)
      local[i] = start[i] = shared[i] += share * (local[i] - start[i]);
  }
}

}  // namespace longhand::embeddings
