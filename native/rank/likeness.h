#pragma once

#include <algorithm>

#include "model/shared.h"
#include "text/token.h"

namespace longhand {

// Whether the two have the same letters in the same order, counting a run of one letter once if asked.
inline bool sameLetters(Text a, Text b, bool squeezed) {
  const auto skip = [squeezed](Text& word, int previous) {
    while (!word.empty() && (word[0] == u'\'' || word[0] == u' ' || (squeezed && word[0] == previous)))
      word.remove_prefix(1);
  };
  for (int previous = -1;; a.remove_prefix(1), b.remove_prefix(1)) {
    skip(a, previous);
    skip(b, previous);
    if (a.empty() || b.empty() || a[0] != b[0]) return a.empty() && b.empty();
    previous = a[0];
  }
}

// The edit distance, in which a swap of two neighbours is one edit, up to `most`.
inline int editsBetween(Text a, Text b, int most = kMostEdits) {
  const size_t same = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
  a.remove_prefix(same);
  b.remove_prefix(same);
  if (a.empty() || b.empty() || most <= 1) return std::min<int>(most, std::max(a.size(), b.size()));
  const auto after = [&](size_t inA, size_t inB) {
    return 1 + editsBetween(a.substr(inA), b.substr(inB), most - 1);
  };
  const bool isSwap = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return std::min({after(1, 1), after(1, 0), after(0, 1), isSwap ? after(2, 2) : most});
}

// `source` is a token's key or several, and so never empty.
inline void describeLikeness(Text source, Text target, int16_t* features) {
  const auto prefix =
      std::mismatch(source.begin(), source.end(), target.begin(), target.end()).first - source.begin();
  const auto suffix =
      std::mismatch(source.rbegin(), source.rend(), target.rbegin(), target.rend()).first - source.rbegin();
  size_t matched = 0;
  for (const char16_t unit : target) matched += matched < source.size() && unit == source[matched];

  features[Likeness::Length] = source.size();
  features[Likeness::LengthGain] = target.size() - source.size();
  features[Likeness::CommonPrefix] = 100 * prefix / source.size();
  features[Likeness::CommonSuffix] = 100 * suffix / source.size();
  features[Likeness::SameLetters] = sameLetters(source, target, false)  ? 1
                                    : sameLetters(source, target, true) ? 2
                                                                        : 0;
  features[Likeness::Subsequence] = matched == source.size();
}

}  // namespace longhand
