#pragma once

#include <cstdint>

namespace longhand {

// A seeded generator (mulberry32).
class Random {
 public:
  explicit Random(uint32_t seed) : state_(seed) {}

  uint32_t next() {
    state_ += 0x6d2b79f5u;
    uint32_t mixed = (state_ ^ (state_ >> 15)) * (state_ | 1);
    mixed ^= mixed + (mixed ^ (mixed >> 7)) * (mixed | 61);
    return mixed ^ (mixed >> 14);
  }
  double fraction() { return next() / 4294967296.0; }
  uint32_t below(uint32_t bound) { return static_cast<uint32_t>((uint64_t{next()} * bound) >> 32); }

 private:
  uint32_t state_;
};

}  // namespace longhand
