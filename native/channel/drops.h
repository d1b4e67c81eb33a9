#pragma once

#include <algorithm>

#include "model/packed.h"
#include "model/shared.h"
#include "text/letter-index.h"

namespace longhand {

// How likely a writer who shortens a word is to leave out each letter. src/channel/drops.ts has the layout.
class Drops {
 public:
  // The bytes must outlive it.
  explicit Drops(Span<const uint8_t> bytes) {
    Unpacker arrays(bytes, "table of dropped letters");
    alphabet_ = LetterIndex(arrays.next<char16_t>());
    costs_ = arrays.next<uint8_t>();
    symbols_ = alphabet_.size() + 1;
    arrays.check(alphabet_.size() <= kMaxDropAlphabet && costs_.size() == cell(symbols_, 0, Place::First, 0));
  }

  uint32_t symbolOf(uint32_t unit) const { return alphabet_.numberOf(unit); }

  // `run` must be less than kDropRuns.
  Cost cost(size_t symbol, size_t before, int place, size_t run, bool dropped) const {
    return costs_[cell(symbol, before, place, run) + dropped] * kDropStep;
  }

 private:
  size_t cell(size_t symbol, size_t before, int place, size_t run) const {
    return 2 * (((symbol * symbols_ + before) * kPlaces + place) * kDropRuns + run);
  }

  LetterIndex alphabet_;
  size_t symbols_;
  Span<const uint8_t> costs_;
};

}  // namespace longhand
