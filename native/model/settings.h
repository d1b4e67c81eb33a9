#pragma once

#include <array>

#include "model/packed.h"
#include "model/shared.h"
#include "text/token.h"

namespace longhand {

using LevelRow = std::array<Cost, kLevelFields>;

// How a model is decoded, read where it lies.
struct Settings {
  explicit Settings(Span<const uint8_t> bytes) {
    Unpacker arrays(bytes, "table of settings");
    values = arrays.next<int32_t>();
    levels = arrays.next<LevelRow>();
    const auto units = arrays.next<char16_t>();
    letters = {units.data(), units.size()};
    arrays.check(values.size() == kSettings && !levels.empty() && levels.size() <= kMaxLevels &&
                 letters.size() <= kMaxLetters);
    for (int setting = 0; setting < kSettings; ++setting)
      arrays.check(setting == Setting::MinMargin || (values[setting] >= 0 && values[setting] <= kMaxSetting));
    for (const int limit : {Setting::TypoLimit, Setting::DroppedLimit})
      arrays.check(values[limit] <= kMaxSearchLimit);
    for (const int budget : {Setting::TypoBudget, Setting::DroppedBudget})
      arrays.check(values[budget] <= kMaxSearchBudget);
    for (const LevelRow& level : levels) {
      for (const Cost cost : level) arrays.check(cost >= -kMaxLevelCost && cost <= kMaxLevelCost);
    }
  }

  Span<const int32_t> values;
  Span<const LevelRow> levels;
  Text letters;
};

}  // namespace longhand
