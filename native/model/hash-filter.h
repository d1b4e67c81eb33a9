#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "simd/target.h"

namespace longhand {

// A Bloom filter of hashes, whose three bits for each lie in one word, so that a test is one load.
class HashFilter {
 public:
  // With 12 bits for each, about one in fifty of the hashes that were not added passes.
  explicit HashFilter(const std::vector<uint32_t>& hashes = {}) : words_(hashes.size() * 12 / 64 + 1) {
    for (const uint32_t hash : hashes) words_[placeOf(hash)] |= bitsOf(hash);
  }

  bool mayHold(uint32_t hash) const { return (words_[placeOf(hash)] & bitsOf(hash)) == bitsOf(hash); }
  void prefetch(uint32_t hash) const { LONGHAND_PREFETCH(&words_[placeOf(hash)]); }

 private:
  size_t placeOf(uint32_t hash) const { return hash * uint64_t{words_.size()} >> 32; }
  static uint64_t bitsOf(uint32_t hash) {
    return uint64_t{1} << (hash & 63) | uint64_t{1} << (hash >> 6 & 63) | uint64_t{1} << (hash >> 12 & 63);
  }

  std::vector<uint64_t> words_;
};

}  // namespace longhand
