#pragma once

#include <cstdint>

#include "model/cost.h"

// src/model/facts.ts describes these. Their order and scales are part of the file format.
namespace longhand {

namespace fact {
enum Index {
  Flags,
  Listing,
  Count,
  Rarity,
  Noisiness,
  Capitalised,
  Shouted,
  Informality,
  GoldCount,
  GoldKept,
  kAll
};
}
namespace evidence {
enum Index { Flags, Kind, Prior, Channel, Cosine, CosineGap, Fit, Share, GoldCount, GoldShare, kAll };
}

enum WordFlag { kTarget = 1, kOpensMerge = 2 };
enum ArcFlag { kLive = 1, kUsual = 2, kFixed = 4, kUnranked = 8 };
enum EditKind { kSpelling, kAcronym, kSplit, kMerge };

constexpr Cost kCostPerScore = kCostPerNat / 8;
constexpr Cost kCostPerRarity = kCostPerNat / 6;
constexpr Cost kCostPerChannel = kCostPerNat / 4;

}  // namespace longhand
