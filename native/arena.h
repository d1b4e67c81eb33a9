#pragma once

#include <algorithm>
#include <vector>

#include "span.h"

namespace longhand {

// Keeps lists end to end where they never move, until `clear`, which keeps the memory.
template <typename T>
class Arena {
 public:
  Span<T> keep(Span<const T> items) {
    while (used_ < blocks_.size() && blocks_[used_].capacity() - blocks_[used_].size() < items.size())
      ++used_;
    if (used_ == blocks_.size())
      blocks_.emplace_back().reserve(std::max(kBlockBytes / sizeof(T), items.size()));
    std::vector<T>& block = blocks_[used_];
    block.insert(block.end(), items.begin(), items.end());
    return {block.data() + block.size() - items.size(), items.size()};
  }
  T& keepOne(const T& item) { return keep({&item, 1})[0]; }

  void clear() {
    for (size_t block = 0; block <= used_ && block < blocks_.size(); ++block) blocks_[block].clear();
    used_ = 0;
  }

 private:
  static constexpr size_t kBlockBytes = 1 << 16;

  std::vector<std::vector<T>> blocks_;
  size_t used_ = 0;
};

}  // namespace longhand
