#pragma once

#include <cstdint>

#include "errors.h"
#include "span.h"

namespace longhand {

// Those from Letter on make up words.
enum class CharKind : uint8_t { Other, Space, LineBreak, Letter, Capital, Digit, Extend };

// A view of the tables that src/text/alphabet.ts builds.
class Alphabet {
 public:
  Alphabet(Span<const uint8_t> kinds, Span<const uint16_t> folded) : kinds_(kinds), folded_(folded) {
    requireArgument(kinds.size() == kTabled && folded.size() == 0x10000, "expected the alphabet's tables");
  }

  CharKind kindOf(char32_t codePoint) const {
    if (codePoint < kTabled) return static_cast<CharKind>(kinds_[codePoint]);
    if (codePoint < 0x40000) return CharKind::Letter;
    return codePoint >> 12 == 0xe0 ? CharKind::Extend : CharKind::Other;
  }

  char16_t fold(char16_t unit) const { return folded_[unit]; }

 private:
  static constexpr char32_t kTabled = 0x20000;

  Span<const uint8_t> kinds_;
  Span<const uint16_t> folded_;
};

}  // namespace longhand
