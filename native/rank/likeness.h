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
