#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "channel/channel.h"
#include "channel/walkers.h"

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
        const WordTrie::Node node = follow(index, from);
        if (node != WordTrie::kNoNode) visit(node, costOf(index));
      }
    }
  }

  // Starts a walk along each of a set's canonical groups that may follow `from`, and then along `rest`. Its
  // origin is its rule.
  void addWalkers(uint32_t set, WordTrie::Node from, WordTrie::Run rest, uint32_t at,
                  Walkers& walkers) const {
    const uint32_t begin = tier(set, 0).begin, end = tier(set, kTiers - 1).end;
    const uint32_t childBits = trie_.childBits(from);
    Walkers::Walker* const room = walkers.roomFor(end - begin);
    size_t count = 0;
    for (uint32_t index = begin; index < end; ++index) {
      const Rule& rule = rules_[index];
      room[count] = {from, rule.run | rest << rule.length * WordTrie::kRunBits, index, at};
      count += (rule.firstBit & childBits) != 0;
    }
    walkers.added(count);
  }

  Cost costOf(uint32_t rule) const { return rules_[rule].cost; }

  // The node after a rule's canonical group, or kNoNode.
  WordTrie::Node follow(uint32_t rule, WordTrie::Node node) const {
    for (uint32_t at = 0; at < rules_[rule].length && node != WordTrie::kNoNode; ++at)
      node = trie_.child(node, symbols_[rule][at]);
    return node;
  }

 private:
  struct Rule {
    uint32_t firstBit;
    Cost cost;
    uint32_t length;
    // Its symbols, and then zeros.
    WordTrie::Run run;
  };

  void add(const Channel::Group& canonical, Cost cost, Tier& tier) {
    Rule rule{UINT32_MAX, cost, 0, 0};
    auto& symbols = symbols_.emplace_back();
    for (; rule.length < canonical.size() && canonical[rule.length]; ++rule.length) {
      symbols[rule.length] = trie_.symbolOf(canonical[rule.length]);
    }
    for (uint32_t at = rule.length; at-- > 0;) rule.run = WordTrie::runOf(symbols[at], rule.run);
    if (rule.length > 0) rule.firstBit = WordTrie::bitOf(symbols[0]);
    rules_.push_back(rule);
    tier.firstBits |= rule.firstBit;
    tier.cheapest = std::min(tier.cheapest, cost);
    ++tier.end;
  }

  const WordTrie& trie_;
  std::vector<Rule> rules_;
  std::vector<std::array<WordTrie::Symbol, Channel::kMaxGroupLength>> symbols_;
  std::vector<Tier> tiers_;
};

}  // namespace longhand
