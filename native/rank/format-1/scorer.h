#pragma once

#include <array>

#include "rank/trees.h"

namespace longhand::format1 {

using Features = std::array<int16_t, kFeatures>;

// Gives an option its log-odds against keeping the word: a weighted sum, plus boosted trees.
class Scorer {
 public:
  explicit Scorer(Span<const uint8_t> bytes);

  // By as much of the scorer as the option's ArcFlag bits allow.
  Cost score(const Features& features, int flags) const;

  Span<const int32_t> settings;

 private:
  Span<const int32_t> weights_;
  Trees trees_;
};

}  // namespace longhand::format1
