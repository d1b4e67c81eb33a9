#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "append.h"
#include "model/cost.h"

namespace longhand {

// A priority queue of costs rounded down to a quarter of a nat. Among equals, the newest leaves first.
template <typename Item>
class BucketQueue {
 public:
  BucketQueue() { clear(); }

  void clear() {
    links_.clear();
    newest_.fill(kNone);
    first_ = kLastBucket;
    size_ = 0;
  }

  bool empty() const { return size_ == 0; }

  void push(const Item item, Cost priority) {
    const uint32_t bucket = std::min(static_cast<uint32_t>(priority) / kBucketWidth, kLastBucket);
    append(links_, {item, newest_[bucket]});
    newest_[bucket] = static_cast<uint32_t>(links_.size() - 1);
    first_ = std::min(first_, bucket);
    ++size_;
  }

  // The first item and its rounded priority. The queue must not be empty.
  std::pair<Item, Cost> pop() {
    while (newest_[first_] == kNone) ++first_;
    const Link& link = links_[newest_[first_]];
    newest_[first_] = link.older;
    --size_;
    return {link.item, static_cast<Cost>(first_ * kBucketWidth)};
  }

 private:
  static constexpr uint32_t kBucketWidth = kCostPerNat / 4;
  static constexpr uint32_t kLastBucket = 511;
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Link {
    Item item;
    uint32_t older;
  };

  std::vector<Link> links_;
  std::array<uint32_t, kLastBucket + 1> newest_;
  uint32_t first_;
  size_t size_;
};

}  // namespace longhand
