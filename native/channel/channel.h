#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "channel/edits.h"
#include "channel/letters.h"
#include "model/cost.h"
#include "span.h"

namespace longhand {

// How likely a writer who means one word is to write another. src/channel/channel.ts has the layout.
class Channel {
 public:
  static constexpr Cost kUnreachable = 8192 * kCostPerNat;
  static constexpr size_t kMaxGroupLength = 4;
  // Padded with zeros.
  using Group = std::array<char16_t, kMaxGroupLength>;

  // The rules [begin, end), which all write the same noisy group.
  struct RuleSet {
    uint64_t key;
    uint32_t begin, end;
    uint32_t noisyLength;
  };

  // The bytes must outlive the channel.
  explicit Channel(Span<const uint8_t> bytes);

  // The cost of -ln P(noisy | canonical), by the cheapest segmentation.
  Cost cost(std::u16string_view noisy, std::u16string_view canonical) const;

  Cost editCost(LetterEdit edit) const { return editCosts_[static_cast<size_t>(edit)]; }
  Cost ruleCost(size_t rule) const { return costs_[rule]; }
  const Group& canonicalGroup(size_t rule) const { return canonical_[rule]; }
  const std::vector<RuleSet>& ruleSets() const { return sets_; }

  // Calls visit(index in ruleSets()) for each group that `noisy` has from `at` on, shortest first.
  template <typename Visit>
  void forEachRuleSet(const MarkedWord& noisy, size_t at, Visit&& visit) const {
    uint64_t key = 0;
    for (size_t length = 0; length <= kMaxGroupLength && at + length <= noisy.size(); ++length) {
      if (length > 0) key = extendKey(key, length - 1, noisy[at + length - 1]);
      const uint32_t set = setByKey_[slotOf(key)];
      if (set != kNoSet) visit(set);
    }
  }

 private:
  static constexpr uint32_t kNoSet = UINT32_MAX;

  // Keys sort as their groups do.
  static uint64_t extendKey(uint64_t key, size_t length, char16_t unit) {
    return key | uint64_t{unit} << (48 - 16 * length);
  }

  size_t slotOf(uint64_t key) const {
    size_t slot = (key * 0x9e3779b97f4a7c15) >> hashShift_;
    while (setByKey_[slot] != kNoSet && sets_[setByKey_[slot]].key != key) {
      slot = (slot + 1) & (setByKey_.size() - 1);
    }
    return slot;
  }

  void indexSets();
  template <typename Visit>
  void forEachRule(const RuleSet& set, const MarkedWord& canonical, size_t at, Visit&& visit) const;

  Span<const Cost> editCosts_;
  Span<const Group> canonical_;
  Span<const Cost> costs_;
  std::vector<RuleSet> sets_;
  std::vector<uint32_t> setByKey_;
  unsigned hashShift_ = 63;
};

}  // namespace longhand
