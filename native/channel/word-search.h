#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "channel/channel.h"
#include "channel/visit-table.h"
#include "channel/word-trie.h"

namespace longhand {

// src/channel/word-search.ts describes these, and has the presets.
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

// Finds the words that a noisy word most likely stands for. It holds scratch space, so each thread needs
// its own; the channel and the trie can be shared, and must outlive it.
class WordSearch {
 public:
  WordSearch(const Channel& channel, const WordTrie& trie);

  // The best words by total and then by id, without `noisy` itself. Valid until the next call.
  Span<const FoundWord> find(std::u16string_view noisy, const SearchOptions& options);

 private:
  using Node = WordTrie::Node;
  static constexpr Cost kBucketWidth = kCostPerNat / 4;
  static constexpr Cost kLastBucket = 255;
  static constexpr uint32_t kNoTask = UINT32_MAX;

  // A rule's canonical group in the trie's symbols.
  struct Rule {
    uint32_t firstBit;
    Cost cost;
    uint32_t length;
    std::array<WordTrie::Symbol, Channel::kMaxGroupLength> symbols;
  };

  // What can be written at one place in the noisy word.
  struct Place {
    WordTrie::Symbol symbol;
    Cost insertion;
    Cost cheapestEdit;
    uint32_t setCount;
    std::array<uint32_t, Channel::kMaxGroupLength + 1> sets;
  };

  struct Task {
    Node node;
    Cost cost;
    uint16_t at;
    bool anyLetter;
    uint32_t next;
  };

  void prepare(const MarkedWord& noisy);
  void run();
  void reach(Node node, uint32_t at, Cost cost);
  void defer(Node node, uint32_t at, Cost cost, bool anyLetter, Cost least);
  void tryRules(const Task& task);
  void tryAnyLetter(const Task& task);
  void offer(Node leaf, Cost cost, Cost total);

  const Channel& channel_;
  const WordTrie& trie_;
  const Cost anyLetterCost_;
  std::vector<Rule> rules_;
  std::vector<Cost> cheapestInSet_;

  SearchOptions options_{};
  std::array<Place, MarkedWord::kMaxSize> places_{};
  uint32_t size_ = 0;
  Node itself_ = WordTrie::kNoNode;
  std::vector<Task> tasks_;
  std::array<uint32_t, kLastBucket + 1> buckets_{};
  Cost bucket_ = 0;
  Cost bound_ = 0;
  uint64_t steps_ = 0;
  VisitTable visits_;
  std::vector<FoundWord> found_;
};

}  // namespace longhand
