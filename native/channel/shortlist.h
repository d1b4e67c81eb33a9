#pragma once

#include <algorithm>
#include <tuple>
#include <vector>

#include "channel/channel.h"

namespace longhand {

// src/channel/shortlist.ts describes these.
struct SearchOptions {
  uint32_t limit;
  Cost beam;
  Cost maxCost;
  uint32_t budget;
};

struct FoundWord {
  uint32_t id;
  Cost cost;   // the channel's part
  Cost total;  // with the prior
};

// The best words that a search has met, by total and then by id.
class Shortlist {
 public:
  // The limit must be at least 1.
  void start(const SearchOptions& options) {
    found_.clear();
    limit_ = options.limit;
    beam_ = std::clamp(options.beam, 0, Channel::kUnreachable);
    bound_ = std::min(options.maxCost, Channel::kUnreachable - 1);
  }

  // The highest total that could still be returned.
  Cost bound() const { return bound_; }
  Span<const FoundWord> words() const { return found_; }

  // The word's total must be within the bound.
  void offer(const FoundWord& word) {
    const auto earlier = std::find_if(found_.begin(), found_.end(),
                                      [&](const FoundWord& other) { return other.id == word.id; });
    if (earlier != found_.end()) {
      if (earlier->total <= word.total) return;
      found_.erase(earlier);
    }
    const auto isBetter = [&](const FoundWord& other) {
      return std::tie(other.total, other.id) < std::tie(word.total, word.id);
    };
    found_.insert(std::partition_point(found_.begin(), found_.end(), isBetter), word);
    bound_ = std::min(bound_, found_[0].total + beam_);
    if (found_.size() >= limit_) bound_ = std::min(bound_, found_[limit_ - 1].total);
    while (found_.size() > limit_ || found_.back().total > bound_) found_.pop_back();
  }

 private:
  uint32_t limit_ = 0;
  Cost beam_ = 0, bound_ = 0;
  std::vector<FoundWord> found_;
};

}  // namespace longhand
