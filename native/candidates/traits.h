#pragma once

#include "model/lexicon.h"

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

// What a sentence counts of each of its words.
struct Traits {
  int8_t informality, region;
  bool isUnlisted, isShorthand;
};

struct Entry {
  WordId id;
  Traits traits;
};

inline Entry entryOf(const Lexicon& lexicon, WordId id) {
  return {
      id,
      {static_cast<int8_t>(lexicon.fact(id, Fact::Informality)), static_cast<int8_t>(regionOf(lexicon, id)),
       lexicon.fact(id, Fact::Listing) == Listing::None, isShorthand(lexicon, id)}};
}

}  // namespace longhand
