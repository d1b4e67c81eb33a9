#pragma once

#include <array>
#include <cstdint>

namespace longhand {

// src/rank/features.ts describes these. Their order is part of the file format.
namespace feature {
enum Index {
  Kind,
  Prior,
  Channel,
  Cosine,
  CosineGap,
  Fit,
  Share,
  PairCount,
  PairShare,
  Listing,
  Count,
  Rarity,
  Noisiness,
  Capitalised,
  Shouted,
  Informality,
  GoldCount,
  GoldKept,
  TargetListing,
  TargetRarity,
  TargetCapitalised,
  TargetGoldCount,
  CountGain,
  PriorLead,
  Length,
  LengthGain,
  CommonPrefix,
  CommonSuffix,
  SameLetters,
  Subsequence,
  Gain,
  OwnGain,
  OnwardGain,
  ContextGain,
  Capital,
  LoneCapital,
  Shout,
  MixedCase,
  UnseenCapital,
  Before,
  After,
  LineWords,
  LineUnlisted,
  LineShorthand,
  LineInformality,
  Bias,
  kAll
};
}

using Features = std::array<int16_t, feature::kAll>;

constexpr int kMaxContextGain = 48;

}  // namespace longhand
