#include "lm/ngram-counts.h"

#include "errors.h"

namespace longhand {

std::vector<CountedLevel> countRows(Span<const WordId> rows, unsigned order) {
  requireArgument(order >= 2 && rows.size() % order == 0, "expected whole rows of two words or more");
  std::vector<CountedLevel> levels(order - 1);
  for (const WordId* row = rows.begin(); row != rows.end(); row += order) {
    uint32_t context = 0;
    uint32_t suffix = row[0];
    for (unsigned back = 1; back < order; ++back) {
      CountedLevel& level = levels[back - 1];
      context = level.contexts.intern(context, row[back]);
      const uint32_t ngram = level.ngrams.intern(context, row[0]);
      if (ngram == level.counts.size()) {
        level.counts.push_back({0, 0, suffix});
        if (back > 1) ++levels[back - 2].counts[suffix].adjusted;
      }
      ++level.counts[ngram].occurrences;
      suffix = ngram;
      if (back == order - 1 || row[back] == kSentenceStart) {
        ++level.counts[ngram].adjusted;
        break;
      }
    }
  }
  return levels;
}

Survey survey(const std::vector<CountedLevel>& levels) {
  Survey found;
  for (const CountedLevel& level : levels) {
    auto& tally = found.tallies.emplace_back();
    for (const NgramCount& count : level.counts) {
      if (count.adjusted - 1 < tally.size()) ++tally[count.adjusted - 1];
    }
  }
  for (const NgramCount& bigram : levels[0].counts) found.continuations.push_back(bigram.suffix);
  return found;
}

}  // namespace longhand
