#include "simd/matrix.h"

#include <algorithm>

#include "errors.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace longhand::simd {
namespace {

constexpr size_t kHugePageBytes = size_t{2} << 20;
constexpr const char* kWrongSize = "expected one vector for each word";

}  // namespace

Matrix::Matrix(size_t rows, size_t columns) : rows_(rows), stride_(roundUp(columns, kCacheLineFloats)) {
  const size_t bytes = rows * stride_ * sizeof(float);
  const bool huge = bytes >= kHugePageBytes;
  const std::align_val_t alignment{huge ? kHugePageBytes : kCacheLineFloats * sizeof(float)};
  data_ = {static_cast<float*>(::operator new(bytes, alignment)), Release{alignment}};
#ifdef MADV_HUGEPAGE
  // Rows are read at random, so with small pages nearly every one would miss the TLB.
  if (huge) madvise(data_.get(), bytes, MADV_HUGEPAGE);
#endif
  std::fill_n(data_.get(), rows * stride_, 0.0f);
}

void Matrix::assign(Span<const float> values, size_t dim) {
  requireArgument(dim <= stride_ && values.size() == rows_ * dim, kWrongSize);
  for (size_t index = 0; index < rows_; ++index) std::copy_n(&values[index * dim], dim, row(index));
}

void Matrix::copyTo(Span<float> values, size_t dim) const {
  requireArgument(dim <= stride_ && values.size() == rows_ * dim, kWrongSize);
  for (size_t index = 0; index < rows_; ++index) std::copy_n(row(index), dim, &values[index * dim]);
}

}  // namespace longhand::simd
