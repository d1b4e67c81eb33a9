#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "errors.h"
#include "text/token.h"

namespace longhand {

// Texts laid end to end, and where each ends.
class Batch {
 public:
  Batch(std::u16string texts, std::vector<uint32_t> ends) : texts_(std::move(texts)), ends_(std::move(ends)) {
    const bool fits =
        std::is_sorted(ends_.begin(), ends_.end()) && (ends_.empty() || ends_.back() <= texts_.size());
    requireArgument(fits, "expected rising offsets within the texts");
  }

  size_t size() const { return ends_.size(); }

  Text operator[](size_t index) const {
    const uint32_t start = index == 0 ? 0 : ends_[index - 1];
    return {texts_.data() + start, ends_[index] - start};
  }

 private:
  std::u16string texts_;
  std::vector<uint32_t> ends_;
};

}  // namespace longhand
