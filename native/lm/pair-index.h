#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace longhand {

// Numbers pairs of 32-bit integers from 0, in the order that they first appear.
class PairIndex {
 public:
  PairIndex() { clear(); }

  uint32_t size() const { return static_cast<uint32_t>(pairs_.size()); }
  uint32_t first(uint32_t id) const { return static_cast<uint32_t>(pairs_[id] >> 32); }
  uint32_t second(uint32_t id) const { return static_cast<uint32_t>(pairs_[id]); }

  // The pair's number, which is the former size() if it is new.
  uint32_t intern(uint32_t first, uint32_t second) {
    const uint64_t pair = uint64_t{first} << 32 | second;
    uint32_t& slot = slotOf(pair);
    if (slot != 0) return slot - 1;
    pairs_.push_back(pair);
    slot = size();
    if (2 * pairs_.size() > slots_.size()) resize(bits_ + 2);
    return size() - 1;
  }

  // Forgets the pairs in constant time, and keeps the memory.
  void clear() {
    pairs_.clear();
    resize(kInitialBits);
  }

 private:
  static constexpr unsigned kInitialBits = 6;

  uint32_t& slotOf(uint64_t pair) {
    for (size_t slot = (pair * 0x9e3779b97f4a7c15u) >> (64 - bits_);;
         slot = (slot + 1) & (slots_.size() - 1)) {
      if (slots_[slot] == 0 || pairs_[slots_[slot] - 1] == pair) return slots_[slot];
    }
  }

  void resize(unsigned bits) {
    bits_ = bits;
    slots_.assign(size_t{1} << bits, 0);
    for (uint32_t id = 0; id < size(); ++id) slotOf(pairs_[id]) = id + 1;
  }

  std::vector<uint64_t> pairs_;
  std::vector<uint32_t> slots_;  // Open addressing: a pair's number plus one, or 0 where free.
  unsigned bits_ = 0;
};

}  // namespace longhand
