#pragma once

#include <cstdint>

namespace longhand {

// -ln(probability) in integer units. Sums along a path are int64_t.
using Cost = int32_t;
constexpr Cost kCostPerNat = 65536;

}  // namespace longhand
