#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "span.h"

namespace longhand {

// Numbers the letters of a list from 1, by where each first stands. Any other is 0. The list must outlive it.
class LetterIndex {
 public:
  explicit LetterIndex(Span<const char16_t> letters = {}) : letters_(letters) {
    for (uint32_t unit = 0; unit < ascii_.size(); ++unit) ascii_[unit] = search(unit);
  }

  size_t size() const { return letters_.size(); }
  uint32_t numberOf(uint32_t unit) const { return unit < ascii_.size() ? ascii_[unit] : search(unit); }

 private:
  uint32_t search(uint32_t unit) const {
    const char16_t* place = std::find(letters_.begin(), letters_.end(), unit);
    return place == letters_.end() ? 0 : static_cast<uint32_t>(place - letters_.begin()) + 1;
  }

  Span<const char16_t> letters_;
  std::array<uint32_t, 128> ascii_;
};

}  // namespace longhand
