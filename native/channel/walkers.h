#pragma once

#include <vector>

#include "channel/word-trie.h"

namespace longhand {

// Many walks through a trie, of which nearly all end within a few letters. They are taken a letter at a time,
// all together: one by one, each would end on a branch that cannot be predicted.
class Walkers {
 public:
  struct Walker {
    WordTrie::Node node;
    WordTrie::Run run;
    // These are the caller's.
    uint32_t origin, at;
  };

  // Room for `count` more, of which `added` then tells how many were written.
  Walker* roomFor(size_t count) {
    if (walkers_.size() < size_ + count) walkers_.resize(2 * (size_ + count));
    return walkers_.data() + size_;
  }
  void added(size_t count) { size_ += count; }
  void add(const Walker& walker) {
    *roomFor(1) = walker;
    added(1);
  }

  // Those that can follow the start of their runs, until the next is added. The rest are forgotten.
  Span<const Walker> takeSurvivors(const WordTrie& trie) {
    Walker* const first = walkers_.data();
    size_t count = size_;
    for (int letter = 0; letter < kLetters; ++letter) {
      size_t kept = 0;
      for (Walker walker : Span(first, count)) {
        const bool goesOn = trie.advance(walker.node, walker.run);
        first[kept] = walker;
        kept += goesOn;
      }
      count = kept;
    }
    size_ = 0;
    return {first, count};
  }

 private:
  static constexpr int kLetters = 4;

  std::vector<Walker> walkers_;
  size_t size_ = 0;
};

}  // namespace longhand
