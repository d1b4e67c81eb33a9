#include "lm/smoothing.h"

#include <algorithm>

#include "errors.h"

namespace longhand {
namespace {

struct ContextMass {
  double total;
  double kept = 0;
  uint32_t keptNgrams = 0;

  double backoff() const { return (total - kept) / total; }
};

uint32_t countOf(const NgramCount& count, const Smoothing& smoothing) {
  return smoothing.adjusted ? count.adjusted : count.occurrences;
}

double discounted(uint32_t count, const Smoothing& smoothing) {
  return count == 0 ? 0 : count - smoothing.discounts[std::min(count, 3u) - 1];
}

SmoothedLevel groupByContext(const std::vector<CountedLevel>& levels, size_t depth,
                             const std::vector<uint32_t>& kept, const std::vector<double>& probabilities,
                             const std::vector<ContextMass>& masses) {
  SmoothedLevel share;
  share.starts.push_back(0);
  std::vector<uint32_t> free(masses.size());
  for (uint32_t context = 0; context < masses.size(); ++context) {
    if (masses[context].keptNgrams == 0) continue;
    free[context] = share.starts.back();
    share.starts.push_back(free[context] + masses[context].keptNgrams);
    share.backoffs.push_back(static_cast<float>(masses[context].backoff()));
    uint32_t rest = context;
    for (size_t level = depth + 1; level-- > 0; rest = levels[level].contexts.first(rest)) {
      share.contexts.push_back(levels[level].contexts.second(rest));
    }
  }
  const PairIndex& ngrams = levels[depth].ngrams;
  std::vector<uint64_t> keys(kept.size());
  for (const uint32_t ngram : kept)
    keys[free[ngrams.first(ngram)]++] = uint64_t{ngrams.second(ngram)} << 32 | ngram;
  for (size_t group = 0; group < share.backoffs.size(); ++group) {
    std::sort(keys.begin() + share.starts[group], keys.begin() + share.starts[group + 1]);
  }
  for (const uint64_t key : keys) {
    share.words.push_back(static_cast<WordId>(key >> 32));
    share.probabilities.push_back(static_cast<float>(probabilities[static_cast<uint32_t>(key)]));
  }
  return share;
}

}  // namespace

std::vector<SmoothedLevel> smooth(const std::vector<CountedLevel>& levels, Span<const Smoothing> smoothings,
                                  Span<const double> unigrams) {
  requireArgument(smoothings.size() == levels.size(), "expected one smoothing a level");
  std::vector<SmoothedLevel> shares;
  std::vector<double> previous;
  for (size_t depth = 0; depth < levels.size(); ++depth) {
    const CountedLevel& level = levels[depth];
    const Smoothing& smoothing = smoothings[depth];
    const Span<const double> shorter = depth == 0 ? unigrams : Span<const double>(previous);
    std::vector<ContextMass> masses(level.contexts.size(), ContextMass{smoothing.prior});
    std::vector<uint32_t> kept;
    for (uint32_t ngram = 0; ngram < level.counts.size(); ++ngram) {
      ContextMass& mass = masses[level.ngrams.first(ngram)];
      const uint32_t count = countOf(level.counts[ngram], smoothing);
      mass.total += count;
      if (level.counts[ngram].occurrences < smoothing.minCount) continue;
      mass.kept += discounted(count, smoothing);
      ++mass.keptNgrams;
      kept.push_back(ngram);
    }
    std::vector<double> probabilities(level.counts.size());
    for (const uint32_t ngram : kept) {
      const ContextMass& mass = masses[level.ngrams.first(ngram)];
      const NgramCount& count = level.counts[ngram];
      requireArgument(count.suffix < shorter.size(), "a word id is past the vocabulary");
      probabilities[ngram] = discounted(countOf(count, smoothing), smoothing) / mass.total +
                             mass.backoff() * shorter[count.suffix];
    }
    shares.push_back(groupByContext(levels, depth, kept, probabilities, masses));
    previous = std::move(probabilities);
  }
  return shares;
}

}  // namespace longhand
