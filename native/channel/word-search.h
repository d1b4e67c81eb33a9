#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "channel/bucket-queue.h"
#include "channel/channel.h"
#include "channel/rule-tiers.h"
#include "channel/shortlist.h"
#include "channel/visit-table.h"
#include "channel/word-trie.h"

namespace longhand {

// Finds the words that a noisy word most likely stands for. It holds scratch space, so each thread needs
// its own; the channel and the trie can be shared, and must outlive it.
class WordSearch {
 public:
  WordSearch(const Channel& channel, const WordTrie& trie);

  // The best words by total and then by id, without `noisy` itself. Valid until the next call.
  Span<const FoundWord> find(std::u16string_view noisy, const SearchOptions& options);

 private:
  using Node = WordTrie::Node;

  // What can be written at one place in the noisy word.
  struct Place {
    WordTrie::Symbol symbol;
    // The symbols from here on.
    WordTrie::Run run;
    Cost insertion, deletion, substitution, swap;
    // A guess at what the rest of the word will add to the total.
    Cost rest;
    // The cheapest edit in each tier or a later one.
    std::array<Cost, kTiers + 1> cheapest;
    uint32_t setCount;
    std::array<uint32_t, Channel::kMaxGroupLength + 1> sets;
  };

  struct Task {
    Node node;
    Cost cost;
    uint16_t at;
    uint16_t tier;
  };

  void prepare(const MarkedWord& noisy);
  void preparePlace(const MarkedWord& noisy, uint32_t at);
  void run(uint32_t budget);
  void sweep();
  void sweepRules(Node node, uint32_t at, Cost slack);
  void sweepEdits(Node node, uint32_t at, Cost slack);
  void finish(Node node, uint32_t at, Cost cost);
  void reach(Node node, uint32_t at, Cost cost);
  void defer(Node node, uint32_t at, Cost cost, Cost total, uint32_t tier);
  void tryRules(const Task& task, Cost total);
  void tryEdits(const Task& task, Cost total);
  Node swapped(Node node, uint32_t at) const;

  const Channel& channel_;
  const WordTrie& trie_;
  const RuleTiers rules_;

  std::array<Place, MarkedWord::kMaxSize + 1> places_{};
  uint32_t size_ = 0;
  Node itself_ = WordTrie::kNoNode;
  BucketQueue<Task> tasks_;
  uint64_t steps_ = 0;
  VisitTable visits_;
  Walkers walkers_;
  Shortlist best_;
};

}  // namespace longhand
