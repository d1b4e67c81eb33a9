#pragma once

#include <algorithm>

#include "rank/features.h"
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
inline void describeSpelling(Text source, Text target, Features& features) {
  const auto prefix =
      std::mismatch(source.begin(), source.end(), target.begin(), target.end()).first - source.begin();
  const auto suffix =
      std::mismatch(source.rbegin(), source.rend(), target.rbegin(), target.rend()).first - source.rbegin();
  size_t matched = 0;
  for (const char16_t unit : target) matched += matched < source.size() && unit == source[matched];

  features[feature::Length] = static_cast<int16_t>(source.size());
  features[feature::LengthGain] = static_cast<int16_t>(target.size() - source.size());
  features[feature::CommonPrefix] = static_cast<int16_t>(100 * prefix / source.size());
  features[feature::CommonSuffix] = static_cast<int16_t>(100 * suffix / source.size());
  features[feature::SameLetters] = sameLetters(source, target, false)  ? 1
                                   : sameLetters(source, target, true) ? 2
                                                                       : 0;
  features[feature::Subsequence] = matched == source.size();
}

}  // namespace longhand
