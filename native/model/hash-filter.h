#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "text/token.h"

namespace longhand {

// A polynomial in a text's units, so that the hash of two texts joined follows from theirs.
class TextHash {
 public:
  constexpr explicit TextHash(Text text = {}) {
    for (const char16_t unit : text) {
      sum_ = sum_ * kBase + unit;
      power_ *= kBase;
    }
  }

  TextHash operator+(TextHash rest) const {
    rest.sum_ += sum_ * rest.power_;
    rest.power_ *= power_;
    return rest;
  }

  uint32_t mixed() const { return static_cast<uint32_t>(sum_ * uint64_t{0x9e3779b97f4a7c15} >> 32); }

 private:
  static constexpr uint32_t kBase = 0x01000193;

  uint32_t sum_ = 0, power_ = 1;
};

// A Bloom filter of texts, whose three bits for each lie in one word, so that a test is one load.
class HashFilter {
 public:
  // With 12 bits for each, about one in fifty of the texts that were not added passes.
  explicit HashFilter(const std::vector<TextHash>& texts = {}) : words_(texts.size() * 12 / 64 + 1) {
    for (const TextHash text : texts) words_[placeOf(text.mixed())] |= bitsOf(text.mixed());
  }

  bool mayHold(TextHash text) const { return (bitsOf(text.mixed()) & ~words_[placeOf(text.mixed())]) == 0; }

 private:
  size_t placeOf(uint32_t hash) const { return hash * uint64_t{words_.size()} >> 32; }
  static uint64_t bitsOf(uint32_t hash) {
    return uint64_t{1} << (hash & 63) | uint64_t{1} << (hash >> 6 & 63) | uint64_t{1} << (hash >> 12 & 63);
  }

  std::vector<uint64_t> words_;
};

}  // namespace longhand
