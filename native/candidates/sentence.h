#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "candidates/passage.h"

namespace longhand {

inline bool isOperator(const Passage& passage, uint32_t index) {
  static constexpr auto kIsOperator = [] {
    std::array<bool, 129> table{};
    for (const char16_t unit : kOperators) table[unit] = true;
    return table;
  }();
  const Token& token = passage.tokens[index];
  return (token.type == TokenClass::Code) | kIsOperator[std::min<size_t>(passage.text[token.start], 128)];
}

// The tokens of a passage from `first` up to `end`. src/candidates/sentence.ts describes the fields.
struct Sentence {
  Sentence(const Passage& passage, uint32_t first, uint32_t end);

  // Whether capitals can set a token apart: they cannot where nearly every word has them.
  bool caseTells() const { return words < 2 || 10 * capitals < 8 * words; }

  // Whether a token's capitals set it apart.
  bool standsOut(uint32_t index) const {
    const LetterCase letterCase = passage.tokens[index].letterCase;
    if (letterCase == LetterCase::Lower || (letterCase == LetterCase::Title && index == opener)) return false;
    return caseTells();
  }

  const Passage& passage;
  uint32_t first, end;
  int words = 0, capitals = 0, unlisted = 0, shorthand = 0, informality = 0, operators = 0;
  uint32_t opener = UINT32_MAX;
  int elsewhere = 0, region = 0;
};

// Replaces `sentences`. A sentence ends with a stop or a line break.
void findSentences(const Passage& passage, std::vector<Sentence>& sentences);

}  // namespace longhand
