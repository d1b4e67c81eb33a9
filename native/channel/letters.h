#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace longhand {

// A word between its edge marks. Units that could pass for a mark or for padding become U+FFFD.
class MarkedWord {
 public:
  static constexpr size_t kMaxLetters = 64;
  static constexpr size_t kMaxSize = kMaxLetters + 2;
  static constexpr char16_t kStart = 2;
  static constexpr char16_t kEnd = 3;

  static bool fits(std::u16string_view word) { return word.size() <= kMaxLetters; }

  explicit MarkedWord(std::u16string_view word = {}) {
    units_[size_++] = kStart;
    for (const char16_t unit : word.substr(0, kMaxLetters)) units_[size_++] = unit <= kEnd ? u'\ufffd' : unit;
    units_[size_++] = kEnd;
  }

  size_t size() const { return size_; }
  // Zero for a few units past the end.
  char16_t operator[](size_t at) const { return units_[at]; }
  bool isInside(size_t at) const { return at > 0 && at + 1 < size_; }

 private:
  std::array<char16_t, kMaxSize + 4> units_{};
  size_t size_ = 0;
};

}  // namespace longhand
