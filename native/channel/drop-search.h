#pragma once

#include "channel/bucket-queue.h"
#include "channel/drops.h"
#include "channel/shortlist.h"
#include "channel/word-trie.h"
#include "text/token.h"

namespace longhand {

// Finds the words that a form is most likely short for. Each thread needs its own.
class DropSearch {
 public:
  DropSearch(const Drops& drops, const WordTrie& trie) : drops_(drops), trie_(trie) {}

  // The best words by total and then by id, without `form` itself. Valid until the next call.
  Span<const FoundWord> find(Text form, const SearchOptions& options);

 private:
  // A prefix of `depth` letters, the last of them `before`, that is written as the first `at` of the form.
  struct Task {
    WordTrie::Node node;
    Cost cost;
    uint32_t depth;
    uint8_t before, at, run;
  };

  uint32_t expand(const Task& task, Text form);
  void step(const Task& from, WordTrie::Node node, uint32_t symbol, bool dropped);

  const Drops& drops_;
  const WordTrie& trie_;
  // Empty until the first search.
  std::vector<uint32_t> lettersBelow_;
  // The letters of the form from each place on, which the rest of a word must have.
  std::vector<uint32_t> needed_;
  uint32_t length_ = 0;
  Shortlist best_;
  BucketQueue<Task> tasks_;
};

}  // namespace longhand
