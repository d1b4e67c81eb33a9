#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <vector>

#include "span.h"

namespace longhand::simd {

constexpr size_t kCacheLineFloats = 16;

constexpr size_t divideUp(size_t value, size_t divisor) { return (value + divisor - 1) / divisor; }
constexpr size_t roundUp(size_t value, size_t step) { return divideUp(value, step) * step; }

template <typename T>
struct CacheLineAllocator {
  using value_type = T;
  static constexpr std::align_val_t kAlignment{kCacheLineFloats * sizeof(float)};

  T* allocate(size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), kAlignment)); }
  void deallocate(T* data, size_t) { ::operator delete(data, kAlignment); }
};

// Starts on a cache line, as a load that crosses one costs double.
template <typename T>
using AlignedVector = std::vector<T, CacheLineAllocator<T>>;

// Rows of floats, zero at first. Each starts on a cache line, and is padded to the next.
class Matrix {
 public:
  Matrix(size_t rows, size_t columns);

  size_t rows() const { return rows_; }
  size_t stride() const { return stride_; }
  float* row(size_t index) const { return data_.get() + index * stride_; }

  // Copies from and to rows() unpadded rows of `dim` values.
  void assign(Span<const float> values, size_t dim);
  void copyTo(Span<float> values, size_t dim) const;

 private:
  struct Release {
    std::align_val_t alignment;
    void operator()(float* data) const { ::operator delete(data, alignment); }
  };

  size_t rows_;
  size_t stride_;
  std::unique_ptr<float, Release> data_;
};

}  // namespace longhand::simd
