#include "rank/scorer.h"

#include <algorithm>

#include "model/facts.h"
#include "model/packed.h"

namespace longhand {
namespace {

constexpr size_t kTreeDepth = 6;
constexpr size_t kTreeLeaves = 1 << kTreeDepth;
constexpr size_t kMaxTrees = 1 << 16;
constexpr size_t kMaxLetters = 1 << 16;
constexpr int32_t kMaxPathWeight = 1024;
constexpr int32_t kMaxSearchLimit = 32;
constexpr int32_t kMaxSearchBudget = 100000;
constexpr Cost kMaxScore = 4096 * kCostPerNat;

}  // namespace

Scorer::Scorer(Span<const uint8_t> bytes) {
  Unpacker arrays(bytes, "scorer");
  settings_ = arrays.next<int32_t>();
  weights_ = arrays.next<int32_t>();
  features_ = arrays.next<uint8_t>();
  thresholds_ = arrays.next<int16_t>();
  leaves_ = arrays.next<Cost>();
  letters_ = arrays.next<char16_t>();
  const size_t trees = leaves_.size() / kTreeLeaves;
  arrays.check(settings_.size() == setting::kAll && weights_.size() == feature::kAll);
  arrays.check(trees <= kMaxTrees && leaves_.size() == trees * kTreeLeaves);
  arrays.check(features_.size() == trees * kTreeDepth && thresholds_.size() == features_.size());
  arrays.check(letters_.size() <= kMaxLetters);
  for (const uint8_t index : features_) arrays.check(index < feature::kAll);
  const auto atMost = [&](setting::Index index, int32_t most) {
    arrays.check(settings_[index] >= 0 && settings_[index] <= most);
  };
  atMost(setting::PathWeight, kMaxPathWeight);
  atMost(setting::SearchLimit, kMaxSearchLimit);
  atMost(setting::SearchBudget, kMaxSearchBudget);
  atMost(setting::SearchBeam, kMaxScore);
  atMost(setting::SearchCost, kMaxScore);
}

SearchOptions Scorer::searchOptions() const {
  return {static_cast<uint32_t>(settings_[setting::SearchLimit]), settings_[setting::SearchBeam],
          settings_[setting::SearchCost], static_cast<uint32_t>(settings_[setting::SearchBudget])};
}

Cost Scorer::score(const Features& features, int flags) const {
  if (flags & kFixed) return features[feature::Prior] * kCostPerScore;
  const int64_t score = weighted(features) + (flags & kUnranked ? 0 : boosted(features));
  return static_cast<Cost>(std::clamp<int64_t>(score, -kMaxScore, kMaxScore));
}

int64_t Scorer::weighted(const Features& features) const {
  int64_t score = 0;
  for (size_t index = 0; index < features.size(); ++index)
    score += int64_t{weights_[index]} * features[index];
  return score;
}

int64_t Scorer::boosted(const Features& features) const {
  int64_t score = 0;
  for (size_t tree = 0; tree * kTreeLeaves < leaves_.size(); ++tree) {
    size_t leaf = 0;
    for (size_t level = 0; level < kTreeDepth; ++level) {
      const size_t at = tree * kTreeDepth + level;
      leaf |= size_t{features[features_[at]] > thresholds_[at]} << level;
    }
    score += leaves_[tree * kTreeLeaves + leaf];
  }
  return score;
}

}  // namespace longhand
