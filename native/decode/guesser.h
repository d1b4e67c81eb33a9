#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "channel/word-search.h"
#include "decode/tables.h"

namespace longhand {

// An arc made on the spot. A split has a second word; else that is kUnknown.
struct Guess {
  WordId target, second;
  std::array<int8_t, evidence::kAll> evidence;
};

// Proposes words for one that the model never saw. Each thread needs its own.
class Guesser {
 public:
  explicit Guesser(const Tables& tables) : tables_(tables) {}

  // Valid until the next call.
  Span<const Guess> guess(Text word);

 private:
  // The cache has one slot for each hash, and a new word takes its slot over.
  struct Slot {
    std::u16string word;
    std::vector<Guess> guesses;
  };

  bool isGuessable(Text word) const;
  void split(Text word, std::vector<Guess>& guesses) const;
  int rarity(WordId target, WordId second) const;
  Guess arc(Text word, WordId target, WordId second, Cost cost) const;

  const Tables& tables_;
  // Both are set up when the first unseen word comes.
  std::optional<WordSearch> search_;
  std::vector<Slot> cache_;
};

}  // namespace longhand
