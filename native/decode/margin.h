#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "model/cost.h"
#include "span.h"

namespace longhand {

constexpr Cost kMaxMargin = 64 * kCostPerNat;

// ln(e^a + e^b) in integers, so that both backends agree.
inline int64_t addLogs(int64_t a, int64_t b) {
  static const auto correction = [] {
    std::array<Cost, 64 * 12> table{};
    for (size_t step = 0; step < table.size(); ++step) {
      table[step] = static_cast<Cost>(std::lround(kCostPerNat * std::log1p(std::exp(step / -64.0))));
    }
    return table;
  }();
  const auto step = static_cast<size_t>(std::abs(a - b) / (kCostPerNat / 64));
  return std::max(a, b) + (step < correction.size() ? correction[step] : 0);
}

// The log-odds of one of a token's options against all the others and against keeping, which scores 0.
inline Cost marginOf(Span<const Cost> scores, size_t chosen) {
  int64_t others = 0;
  for (size_t index = 0; index < scores.size(); ++index) {
    if (index != chosen) others = addLogs(others, scores[index]);
  }
  return static_cast<Cost>(std::clamp<int64_t>(scores[chosen] - others, -kMaxMargin, kMaxMargin));
}

}  // namespace longhand
