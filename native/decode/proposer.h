#pragma once

#include <vector>

#include "decode/guesser.h"
#include "decode/sentence.h"

namespace longhand {

// One way to rewrite the tokens from `first` up to `end`.
struct Option : Guess {
  uint32_t first, end;
  // The id of what those tokens spell, or kUnknown.
  WordId source;
  // The best prior among the source's other arcs.
  int rival;

  int kind() const { return evidence[evidence::Kind] & 3; }
};

// Composes a sentence with the lexicon, and asks the channel about words that it lacks.
class Proposer {
 public:
  explicit Proposer(const Tables& tables) : lexicon_(tables.lexicon), guesser_(tables) {}

  // The options that start at a token. Bit k of `kinds` allows EditKind k. Valid until the next call.
  const std::vector<Option>& propose(const Sentence& sentence, uint32_t first, unsigned kinds);

 private:
  void add(const Option& option);
  void addArcs(WordId source, uint32_t first, uint32_t end);
  void addGuesses(const Sentence& sentence, uint32_t first);
  void addMerges(const Sentence& sentence, uint32_t first);

  const Lexicon& lexicon_;
  unsigned kinds_ = 0;
  Guesser guesser_;
  std::vector<Option> options_;
};

}  // namespace longhand
