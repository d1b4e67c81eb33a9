#include "embeddings/replica.h"

namespace longhand::embeddings {

Replica::Replica(const simd::Matrix& shared, size_t rows, std::mutex& mutex)
    : shared_(shared), mutex_(mutex), local_(rows, shared.stride()), start_(rows, shared.stride()) {
  merge(0);
}

void Replica::merge(float share) {
  float* shared = shared_.row(0);
  float* local = local_.row(0);
  float* start = start_.row(0);
  const size_t size = local_.rows() * local_.stride();
  const std::lock_guard<std::mutex> lock(mutex_);
  for (size_t i = 0; i < size; ++i) local[i] = start[i] = shared[i] += share * (local[i] - start[i]);
}

}  // namespace longhand::embeddings
