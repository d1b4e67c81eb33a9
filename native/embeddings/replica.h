#pragma once

#include <mutex>

#include "simd/matrix.h"

namespace longhand::embeddings {

// One thread's copy of the first rows of a shared matrix. Rows that every step changes would otherwise
// spend their time moving between the cores' caches.
class Replica {
 public:
  Replica(const simd::Matrix& shared, size_t rows, std::mutex& mutex);

  const simd::Matrix& local() const { return local_; }

  // Adds `share` of the copy's change to the shared rows, and copies them again.
  void merge(float share);

 private:
  const simd::Matrix& shared_;
  std::mutex& mutex_;
  simd::Matrix local_;
  simd::Matrix start_;
};

}  // namespace longhand::embeddings
