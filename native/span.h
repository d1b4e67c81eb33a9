#pragma once

#include <cstddef>

namespace longhand {

// A view of memory that someone else owns.
template <typename T>
class Span {
 public:
  Span() = default;
  Span(T* data, size_t size) : data_(data), size_(size) {}
  template <typename Container>
  Span(Container& container) : data_(container.data()), size_(container.size()) {}

  T* data() const { return data_; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }
  T& operator[](size_t index) const { return data_[index]; }
  T& back() const { return data_[size_ - 1]; }
  Span slice(size_t from, size_t to) const { return {data_ + from, to - from}; }

 private:
  T* data_ = nullptr;
  size_t size_ = 0;
};

}  // namespace longhand
