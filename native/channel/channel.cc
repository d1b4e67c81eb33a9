#include "channel/channel.h"

#include <algorithm>
#include <tuple>

#include "model/packed.h"

namespace longhand {
namespace {

bool isRuleCost(Cost cost) { return cost >= 0 && cost <= 32 * kCostPerNat; }

}  // namespace

Channel::Channel(Span<const uint8_t> bytes) {
  Unpacker unpacker(bytes, "channel");
  editCosts_ = unpacker.next<Cost>();
  const auto noisy = unpacker.next<Group>();
  canonical_ = unpacker.next<Group>();
  costs_ = unpacker.next<Cost>();
  unpacker.check(editCosts_.size() == static_cast<size_t>(LetterEdit::kCount) &&
                 std::all_of(editCosts_.begin(), editCosts_.end(), isRuleCost));
  unpacker.check(noisy.size() == costs_.size() && canonical_.size() == costs_.size());

  std::tuple<uint64_t, char16_t, Cost> previous{};
  for (uint32_t rule = 0; rule < costs_.size(); ++rule) {
    uint64_t key = 0;
    uint32_t length = 0;
    for (; length < kMaxGroupLength && noisy[rule][length]; ++length) {
      key = extendKey(key, length, noisy[rule][length]);
    }
    const std::tuple order{key, canonical_[rule][0], costs_[rule]};
    unpacker.check(isRuleCost(costs_[rule]) && previous <= order);
    previous = order;
    if (sets_.empty() || sets_.back().key != key) sets_.push_back({key, rule, rule, length});
    ++sets_.back().end;
  }
  indexSets();
}

void Channel::indexSets() {
  size_t slots = 2;
  for (; slots < 4 * sets_.size(); slots *= 2) --hashShift_;
  setByKey_.assign(slots, kNoSet);
  for (uint32_t set = 0; set < sets_.size(); ++set) setByKey_[slotOf(sets_[set].key)] = set;
}

// Calls visit(canonical length, cost) for each rule of the set that reads what `canonical` has from `at` on.
template <typename Visit>
void Channel::forEachRule(const RuleSet& set, const MarkedWord& canonical, size_t at, Visit&& visit) const {
  const Group* group = canonical_.data() + set.begin;
  const Group* const end = canonical_.data() + set.end;
  for (; group != end && (*group)[0] == 0; ++group) visit(0, costs_[group - canonical_.data()]);
  group = std::partition_point(group, end, [&](const Group& other) { return other[0] < canonical[at]; });
  for (; group != end && (*group)[0] == canonical[at]; ++group) {
    size_t length = 1;
    while (length < kMaxGroupLength && (*group)[length] && (*group)[length] == canonical[at + length])
      ++length;
    if (length == kMaxGroupLength || !(*group)[length]) visit(length, costs_[group - canonical_.data()]);
  }
}

Cost Channel::cost(std::u16string_view noisy, std::u16string_view canonical) const {
  if (!MarkedWord::fits(noisy) || !MarkedWord::fits(canonical)) return kUnreachable;
  const MarkedWord written(noisy);
  const MarkedWord meant(canonical);
  const size_t width = meant.size() + 1;
  const size_t cells = (written.size() + 1) * width;
  Cost best[(MarkedWord::kMaxSize + 1) * (MarkedWord::kMaxSize + 1)];
  std::fill_n(best, cells, kUnreachable);
  best[0] = 0;
  for (size_t i = 0; i < written.size(); ++i) {
    std::array<const RuleSet*, kMaxGroupLength + 1> sets;
    size_t setCount = 0;
    forEachRuleSet(written, i, [&](uint32_t set) { sets[setCount++] = &sets_[set]; });
    for (size_t j = 0; j < meant.size(); ++j) {
      const Cost cost = best[i * width + j];
      if (cost == kUnreachable) continue;
      const auto relax = [&](size_t writes, size_t reads, Cost step) {
        Cost& cell = best[(i + writes) * width + j + reads];
        cell = std::min(cell, cost + step);
      };
      if (written.isInside(i)) relax(1, 0, editCost(insertionAt(written, i)));
      if (meant.isInside(j)) relax(0, 1, editCost(deletionAt(written, i)));
      if (written[i] == meant[j]) {
        relax(1, 1, 0);
      } else if (written.isInside(i) && meant.isInside(j)) {
        relax(1, 1, editCost(LetterEdit::kSubstitute));
        if (written[i] == meant[j + 1] && written[i + 1] == meant[j])
          relax(2, 2, editCost(LetterEdit::kSwap));
      }
      for (const RuleSet* set : Span(sets.data(), setCount)) {
        forEachRule(*set, meant, j, [&](size_t reads, Cost step) { relax(set->noisyLength, reads, step); });
      }
    }
  }
  return best[cells - 1];
}

}  // namespace longhand
