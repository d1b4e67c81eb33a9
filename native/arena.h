#pragma once

#include <algorithm>
#include <vector>

#include "span.h"

namespace longhand {

// Keeps lists end to end where they never move, until `clear`, which keeps the memory.
template <typename T>
class Arena {
 public:
  // Room for a list, which may still hold earlier items.
  Span<T> take(size_t size) {
    for (; block_ < blocks_.size() && blocks_[block_].size() - used_ < size; ++block_) used_ = 0;
    if (block_ == blocks_.size()) blocks_.emplace_back(std::max(kBlockBytes / sizeof(T), size));
    used_ += size;
    return {blocks_[block_].data() + used_ - size, size};
  }
  // Shortens the list that was taken last.
  void giveBack(size_t size) { used_ -= size; }
  Span<T> keep(Span<const T> items) {
    const Span<T> kept = take(items.size());
    std::copy(items.begin(), items.end(), kept.begin());
    return kept;
  }
  T& keepOne(const T& item) { return take(1)[0] = item; }

  void clear() { block_ = used_ = 0; }

 private:
  static constexpr size_t kBlockBytes = 1 << 14;

  std::vector<std::vector<T>> blocks_;
  // The block that is being filled, and how much of it is taken.
  size_t block_ = 0, used_ = 0;
};

}  // namespace longhand
