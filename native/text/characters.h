#pragma once

#include <vector>

#include "text/alphabet.h"
#include "text/token.h"

namespace longhand {

// Signed, as the rules look behind the first unit.
using TextIndex = int64_t;

inline bool isLetter(CharKind kind) { return kind == CharKind::Letter || kind == CharKind::Capital; }
inline bool isAlphanumeric(CharKind kind) { return kind >= CharKind::Letter && kind <= CharKind::Digit; }

// Questions about the characters of a text; src/text/characters.ts describes them.
class Characters {
 public:
  explicit Characters(const Alphabet& alphabet) : alphabet_(alphabet) {}

  void view(Text text) {
    text_ = text;
    kinds_.resize(text.size());
    CharKind* const kinds = kinds_.data();
    for (size_t index = 0; index < text.size(); ++index) {
      const char32_t unit = text[index];
      const bool pair = unit >> 10 == 0x36 && isPair(index);
      kinds[index] =
          alphabet_.kindOf(pair ? 0x10000 + ((unit & 0x3ff) << 10 | (text[index + 1] & 0x3ff)) : unit);
    }
  }

  Text text() const { return text_; }
  bool inside(TextIndex index) const { return static_cast<uint64_t>(index) < text_.size(); }
  CharKind kindAt(TextIndex index) const { return inside(index) ? kinds_[index] : CharKind::Space; }
  CharKind kindBefore(TextIndex index) const {
    TextIndex at = index - 1;
    while (kindAt(at) == CharKind::Extend) --at;
    return kindAt(at > 0 && isPair(at - 1) ? at - 1 : at);
  }
  TextIndex after(TextIndex index) const { return index + (isPair(index) ? 2 : 1); }
  bool has(TextIndex index, Text characters) const {
    return inside(index) && characters.find(text_[index]) != Text::npos;
  }
  bool startsWith(TextIndex index, Text characters) const {
    return inside(index) && text_.substr(index, characters.size()) == characters;
  }
  bool spells(TextIndex index, Text word) const {
    for (const char16_t unit : word) {
      if (!inside(index) || alphabet_.fold(text_[index++]) != unit) return false;
    }
    return true;
  }
  TextIndex skip(TextIndex index, Text characters, int step = 1) const {
    while (has(index, characters)) index += step;
    return index;
  }
  TextIndex skipSmallAscii(TextIndex index) const {
    while (inside(index) && static_cast<unsigned>(text_[index] - u'a') < 26) ++index;
    return index;
  }
  bool isGap(TextIndex index) const {
    return kindAt(index) == CharKind::Space || kindAt(index) == CharKind::LineBreak;
  }
  bool startsWord(TextIndex index) const { return isAlphanumeric(kindAt(index)); }
  TextIndex lineEnd(TextIndex index) const {
    while (inside(index) && kindAt(index) != CharKind::LineBreak) ++index;
    return index;
  }
  bool endsLine(TextIndex index) const {
    const TextIndex end = skip(index, u" \t");
    return !inside(end) || kindAt(end) == CharKind::LineBreak;
  }

 protected:
  const Alphabet& alphabet_;

 private:
  bool isPair(TextIndex index) const {
    return text_[index] >> 10 == 0x36 && inside(index + 1) && text_[index + 1] >> 10 == 0x37;
  }

  Text text_;
  std::vector<CharKind> kinds_;
};

}  // namespace longhand
