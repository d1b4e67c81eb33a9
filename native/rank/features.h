#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "model/shared.h"

namespace longhand {

// Indexed by Feature.
using Features = std::array<int16_t, kFeatures>;

inline int16_t toScore(int64_t cost, int64_t bound = kMaxFeature) {
  return static_cast<int16_t>(std::clamp(cost / kCostPerScore, -bound, bound));
}

}  // namespace longhand
