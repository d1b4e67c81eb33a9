#include "embeddings/replica.h"

#include <numeric>
#include <utility>

#include "errors.h"

namespace longhand::embeddings {

Replica::Replica(const Kernels& kernels, const simd::Matrix& shared, std::vector<uint32_t> rows,
                 std::mutex& mutex)
    : kernels_(kernels),
      shared_(shared),
      rows_(std::move(rows)),
      mutex_(mutex),
      places_(shared.rows()),
      local_(rows_.size(), shared.stride()),
      start_(rows_.size(), shared.stride()) {
  for (uint32_t index = 0; index < places_.size(); ++index) places_[index] = shared.row(index);
  for (uint32_t copy = 0; copy < rows_.size(); ++copy) {
    requireArgument(rows_[copy] < places_.size(), "expected common words in the vocabulary");
    places_[rows_[copy]] = local_.row(copy);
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
    kernels_.mergeRow(shared_.row(rows_[copy]), local_.row(copy), start_.row(copy), local_.stride(), reach);
  }
}

}  // namespace longhand::embeddings
