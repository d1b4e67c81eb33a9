#include "rank/tree-ranker.h"

#include "rank/describe.h"
#include "rank/margin.h"

namespace longhand {

namespace {

// The posterior, with half of what the context added to it left to the network.
int64_t mixedOdds(const Option* option) {
  return option->network ? (option->prior + option->posterior + *option->network) / 2 : option->posterior;
}

}  // namespace

Trees openTrees(Span<const uint8_t> bytes) {
  if (bytes.empty()) return {};
  Unpacker arrays(bytes, "ranker");
  return {arrays, kFeatures};
}

void TreeRanker::rank(Span<const Choice> choices, unsigned kinds) {
  for (const Choice& choice : choices) {
    ranked_.clear();
    for (const auto& [option, features, base] : rowsOf(choice)) {
      const int64_t boost = hasFlag(*option->reading, ArcFlag::Unranked) ? 0 : trees_.sum(features.data());
      option->score = base + std::clamp<int64_t>(boost, -kNever, kNever);
      ranked_.push_back(option);
    }
    for (Option& option : choice.options) {
      option.live = false;
      if (!hasFlag(*option.reading, ArcFlag::Fixed)) continue;
      option.score = option.reading->evidence[Evidence::Prior] * kCostPerScore;
      ranked_.push_back(&option);
    }
    setMargins(ranked_);
    // A skipped reading still competes, so that skipping it does not hand the word to the next best.
    for (Option* option : ranked_) option->live = isAllowed(*option, kinds);
  }
}

Span<const Row> TreeRanker::rowsOf(const Choice& choice) {
  sorted_.clear();
  rows_.clear();
  for (Option& option : choice.options) {
    if (option.live && !hasFlag(*option.reading, ArcFlag::Fixed)) sorted_.push_back(&option);
  }
  if (sorted_.empty()) return {};
  std::sort(sorted_.begin(), sorted_.end(), [](const Option* a, const Option* b) {
    return mixedOdds(a) != mixedOdds(b) ? mixedOdds(a) > mixedOdds(b) : a < b;
  });
  const auto odds = [&](size_t index) {
    return index < sorted_.size() ? mixedOdds(sorted_[index]) : -kNever;
  };
  const int64_t least = std::max<int64_t>(0, odds(0)) - tables_.settings.values[Setting::Close];
  const int64_t excess = std::max<int64_t>(0, odds(0) - kSurestBase);
  for (size_t index = 0; index < sorted_.size(); ++index) {
    const bool isClose = index < kMostRanked && (odds(index) >= least || isUsual(*sorted_[index]));
    if (!isClose && !isOwed(*sorted_[index]->reading)) continue;
    Features features = describe(tables_, proposer_, choice, *sorted_[index]);
    const int64_t base = odds(index) - excess;
    features[Feature::Base] = toScore(base);
    features[Feature::Lead] = toScore(odds(index) - odds(index == 0 ? 1 : 0));
    rows_.push_back({sorted_[index], features, base});
  }
  return rows_;
}

}  // namespace longhand
