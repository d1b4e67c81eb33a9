#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "model/cost.h"

// The sums of src/model/cost.ts.

namespace longhand {

// ln(1 + e^-x) by 64ths of x, and last a 0 for all that is further.
inline const auto kCorrections = [] {
  std::array<Cost, 64 * 12 + 1> table{};
  for (size_t step = 0; step + 1 < table.size(); ++step)
    table[step] = static_cast<Cost>(std::lround(kCostPerNat * std::log1p(std::exp(step / -64.0))));
  return table;
}();

inline Cost correction(int64_t a, int64_t b) {
  const uint64_t step = static_cast<uint64_t>(std::abs(a - b)) / (kCostPerNat / 64);
  return kCorrections[std::min<uint64_t>(step, kCorrections.size() - 1)];
}

// ln(e^a + e^b) in integers, so that both backends agree.
inline int64_t addLogs(int64_t a, int64_t b) { return std::max(a, b) + correction(a, b); }

// The cost of either of two events.
inline int64_t either(int64_t a, int64_t b) { return std::min(a, b) - correction(a, b); }

}  // namespace longhand
