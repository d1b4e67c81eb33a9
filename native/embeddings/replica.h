#pragma once

#include <cstdint>
#include <mutex>
#include <vector>

#include "embeddings/kernels.h"

namespace longhand::embeddings {

// One thread's copy of some rows of a shared matrix. Rows that change at every step would otherwise spend
// their time moving between the cores' caches.
class Replica {
 public:
  Replica(const Kernels& kernels, const simd::Matrix& shared, std::vector<uint32_t> rows, std::mutex& mutex);

  static std::vector<uint32_t> firstRows(size_t count);

  // The copied rows, in the order given.
  const simd::Matrix& local() const { return local_; }

  // The copy of a row if there is one, or else the shared row.
  float* row(uint32_t index) const { return places_[index]; }

  // Adds this thread's changes to the shared rows, and copies them again.
  void merge(unsigned threads);

 private:
  const Kernels& kernels_;
  const simd::Matrix& shared_;
  const std::vector<uint32_t> rows_;
  std::mutex& mutex_;
  std::vector<float*> places_;
  simd::Matrix local_;
  simd::Matrix start_;
};

}  // namespace longhand::embeddings
