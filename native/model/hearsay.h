#pragma once

#include <algorithm>
#include <utility>

#include "model/shared.h"
#include "span.h"
#include "text/token.h"

namespace longhand {

// What lists of names and of frequencies say of the words that the lexicon lacks.
class Hearsay {
 public:
  explicit Hearsay(Span<const uint32_t> slots = {}) : slots_(slots) {}

  // The word's Frequency and Named facts.
  std::pair<int16_t, int16_t> of(Text word) const {
    if (slots_.empty()) return {0, 0};
    const uint32_t hash = hashWord(word), mark = std::max<uint32_t>(hash >> 16, 1);
    size_t at = hash % slots_.size();
    for (int probe = 0; probe < kHearsayProbes; ++probe, at = at + 1 == slots_.size() ? 0 : at + 1) {
      const uint32_t slot = slots_[at];
      if (slot == 0 || slot >> 16 == mark) return {slot >> 8 & 0xff, slot & 0xff};
    }
    return {0, 0};
  }

 private:
  Span<const uint32_t> slots_;
};

}  // namespace longhand
