#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// src/text/token.ts describes these.
namespace longhand {

using Text = std::u16string_view;

enum class TokenClass : uint8_t { Word, Compound, Number, Link, Handle, Hashtag, Code, Stop, Pause, Symbol };
enum class LetterCase : uint8_t { Lower, Title, Upper, Mixed };

struct Token {
  uint32_t start, end;
  TokenClass type;
  LetterCase letterCase;

  bool isWordLike() const { return type <= TokenClass::Compound; }
  // For any other token, its place in kClassKeys.
  size_t classKeyIndex() const { return static_cast<size_t>(type) - static_cast<size_t>(TokenClass::Number); }
};

constexpr std::array<Text, 8> kClassKeys = {u"<num>",  u"<url>", u"<user>", u"<tag>",
                                            u"<code>", u".",     u",",      u"<sym>"};
constexpr Text kNumberKey = kClassKeys[0];
constexpr uint32_t kMaxWordLength = 64;

inline bool isDigit(char16_t unit) { return unit >= u'0' && unit <= u'9'; }

// Where a word's search of a hash table starts: FNV-1a over UTF-16 units, spread by Fibonacci hashing.
inline uint32_t hashWord(Text word) {
  uint32_t hash = 0x811c9dc5;
  for (const char16_t unit : word) hash = (hash ^ unit) * 0x01000193;
  return hash * 0x9e3779b1;
}

}  // namespace longhand
