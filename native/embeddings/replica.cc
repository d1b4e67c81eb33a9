#include "embeddings/replica.h"

#include <numeric>
#include <utility>

#include "core/error.h"

namespace longhand::embeddings {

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
  const float share = 1.0f / static_cast<float>(threads);
  const std::lock_guard<std::mutex> lock(mutex_);
  for (size_t copy = 0; copy < rows_.size(); ++copy) {
    float* shared = shared_.row(rows_[copy]);
    float* local = local_.row(copy);
    float* start = start_.row(copy);
    for (size_t i = 0; i < local_.stride(); ++i)
      local[i] = start[i] = shared[i] += share * (local[i] - start[i]);
  }
}

}  // namespace longhand::embeddings
