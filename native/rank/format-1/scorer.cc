#include "rank/format-1/scorer.h"

#include <algorithm>

namespace longhand::format1 {

Scorer::Scorer(Span<const uint8_t> bytes) {
  Unpacker arrays(bytes, "scorer");
  settings = arrays.next<int32_t>();
  weights_ = arrays.next<int32_t>();
  trees_ = Trees(arrays, kFeatures);
  arrays.check(arrays.next<char16_t>().size() <= kMaxLetters);
  arrays.check(settings.size() == kSettings && weights_.size() == kFeatures);
  const auto atMost = [&](int setting, int32_t most) {
    arrays.check(settings[setting] >= 0 && settings[setting] <= most);
  };
  atMost(Setting::PathWeight, kMaxPathWeight);
  atMost(Setting::SearchLimit, kMaxSearchLimit);
  atMost(Setting::SearchBudget, kMaxSearchBudget);
  atMost(Setting::SearchBeam, kMaxScore);
  atMost(Setting::SearchCost, kMaxScore);
}

Cost Scorer::score(const Features& features, int flags) const {
  if (flags & ArcFlag::Fixed) return features[Feature::Prior] * kCostPerScore;
  int64_t score = flags & ArcFlag::Unranked ? 0 : trees_.sum(features.data());
  for (int feature = 0; feature < kFeatures; ++feature)
    score += int64_t{weights_[feature]} * features[feature];
  return static_cast<Cost>(std::clamp<int64_t>(score, -kMaxScore, kMaxScore));
}

}  // namespace longhand::format1
