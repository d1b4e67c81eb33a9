#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "channel/channel.h"
#include "channel/word-trie.h"

namespace longhand {

// A search tries a state's edits one tier of cost at a time, so that it seldom gets to the dear ones.
constexpr uint32_t kTiers = 4;

inline uint32_t tierOf(Cost cost) {
  return std::min(static_cast<uint32_t>(std::max(cost - kCostPerNat, 0)) / (2 * kCostPerNat), kTiers - 1);
}

// A channel's rules, by noisy group and tier, in the symbols of a trie.
class RuleTiers {
 public:
  struct Tier {
    // The first symbols of its rules, as in WordTrie::childBits.
    uint32_t firstBits;
    Cost cheapest;
    uint32_t begin, end;
  };

  RuleTiers(const Channel& channel, const WordTrie& trie) : trie_(trie) {
    for (const Channel::RuleSet& set : channel.ruleSets()) {
      for (uint32_t number = 0; number < kTiers; ++number) {
        const auto begin = static_cast<uint32_t>(rules_.size());
        Tier& tier = tiers_.emplace_back(Tier{0, Channel::kUnreachable, begin, begin});
        for (uint32_t rule = set.begin; rule < set.end; ++rule) {
          if (tierOf(channel.ruleCost(rule)) == number)
            add(channel.canonicalGroup(rule), channel.ruleCost(rule), tier);
        }
      }
    }
  }

  const Tier& tier(uint32_t set, uint32_t tier) const { return tiers_[set * kTiers + tier]; }

  // Calls visit(node, cost) for each rule of at most `maxCost` whose canonical group can follow `from`.
  template <typename Visit>
  void apply(const Tier& tier, WordTrie::Node from, Cost maxCost, Visit&& visit) const {
    const uint32_t childBits = trie_.childBits(from);
    if (!(tier.firstBits & childBits)) return;
    // Gathered first, without branching: which rules pass is too irregular to predict.
    std::array<uint32_t, 32> passed;
    for (uint32_t next = tier.begin; next < tier.end;) {
      size_t count = 0;
      for (const uint32_t end = std::min<uint32_t>(next + passed.size(), tier.end); next < end; ++next) {
        passed[count] = next;
        count += unsigned{(rules_[next].firstBit & childBits) != 0} & (rules_[next].cost <= maxCost);
      }
      for (const uint32_t index : Span(passed.data(), count)) {
        const Rule& rule = rules_[index];
        WordTrie::Node node = from;
        for (uint32_t i = 0; i < rule.length && node != WordTrie::kNoNode; ++i)
          node = trie_.child(node, rule.symbols[i]);
        if (node != WordTrie::kNoNode) visit(node, rule.cost);
      }
    }
  }

 private:
  struct Rule {
    uint32_t firstBit;
    Cost cost;
    uint32_t length;
    std::array<WordTrie::Symbol, Channel::kMaxGroupLength> symbols;
  };

  void add(const Channel::Group& canonical, Cost cost, Tier& tier) {
    Rule rule{UINT32_MAX, cost, 0, {}};
    for (; rule.length < canonical.size() && canonical[rule.length]; ++rule.length) {
      rule.symbols[rule.length] = trie_.symbolOf(canonical[rule.length]);
    }
    if (rule.length > 0) rule.firstBit = WordTrie::bitOf(rule.symbols[0]);
    rules_.push_back(rule);
    tier.firstBits |= rule.firstBit;
    tier.cheapest = std::min(tier.cheapest, cost);
    ++tier.end;
  }

  const WordTrie& trie_;
  std::vector<Rule> rules_;
  std::vector<Tier> tiers_;
};

}  // namespace longhand
