#pragma once

#include <vector>

#include "candidates/passage.h"

namespace longhand {

// Whether the word is mostly written for something else.
inline bool isShorthand(const Lexicon& lexicon, WordId id) {
  const uint32_t arc = lexicon.firstArc(id);
  return arc < lexicon.firstArc(id + 1) && (lexicon.evidence(arc, Evidence::Flags) & ArcFlag::Usual);
}

// 1 for a British spelling, -1 for an American one, and else 0.
inline int regionOf(const Lexicon& lexicon, WordId id) {
  const int flags = lexicon.fact(id, Fact::Flags);
  return ((flags & WordFlag::British) != 0) - ((flags & WordFlag::American) != 0);
}

inline bool isOperator(const Passage& passage, uint32_t index) {
  const Token& token = passage.tokens[index];
  if (token.type == TokenClass::Code) return true;
  const char16_t unit = passage.text[token.start];
  return !(unit >= u'a' && unit <= u'z') && kOperators.find(unit) != Text::npos;
}

// The tokens of a passage from `first` up to `end`. src/candidates/sentence.ts describes the fields.
struct Sentence {
  Sentence(const Passage& passage, const Lexicon& lexicon, uint32_t first, uint32_t end);

  // Whether a token's capitals set it apart.
  bool standsOut(uint32_t index) const {
    const LetterCase letterCase = passage.tokens[index].letterCase;
    if (letterCase == LetterCase::Lower || (letterCase == LetterCase::Title && index == opener)) return false;
    return words < 2 || 10 * capitals < 8 * words;
  }

  const Passage& passage;
  uint32_t first, end;
  int words = 0, capitals = 0, unlisted = 0, shorthand = 0, informality = 0, operators = 0;
  uint32_t opener = UINT32_MAX;
  int elsewhere = 0, region = 0;
};

// Replaces `sentences`. A sentence ends with a stop or a line break.
void findSentences(const Passage& passage, const Lexicon& lexicon, std::vector<Sentence>& sentences);

}  // namespace longhand
