#pragma once

#include <cstdint>
#include <vector>

#include "model/cost.h"

namespace longhand {

// The lowest cost at which each state of a search has been met. Clearing it takes constant time.
class VisitTable {
 public:
  void clear() {
    ++generation_;
    size_ = 0;
  }

  // Records the visit, unless the state has been met at this cost or less.
  bool improve(uint32_t state, Cost cost) {
    Entry& entry = entryOf(state);
    const bool seen = entry.generation == generation_;
    if (seen && entry.cost <= cost) return false;
    entry = {generation_, state, cost};
    if (!seen && ++size_ * 4 > entries_.size()) grow();
    return true;
  }

 private:
  struct Entry {
    uint64_t generation;
    uint32_t state;
    Cost cost;
  };

  Entry& entryOf(uint32_t state) {
    size_t slot = (state * 0x9e3779b1u) >> shift_;
    while (entries_[slot].generation == generation_ && entries_[slot].state != state) {
      slot = (slot + 1) & (entries_.size() - 1);
    }
    return entries_[slot];
  }

  void grow() {
    std::vector<Entry> old(2 * entries_.size());
    old.swap(entries_);
    --shift_;
    for (const Entry& entry : old) {
      if (entry.generation == generation_) entryOf(entry.state) = entry;
    }
  }

  std::vector<Entry> entries_ = std::vector<Entry>(256);
  unsigned shift_ = 24;
  uint64_t generation_ = 1;
  size_t size_ = 0;
};

}  // namespace longhand
