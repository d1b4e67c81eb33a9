#pragma once

#include <string>
#include <vector>

#include "decode/proposer.h"
#include "rank/features.h"

namespace longhand {

// Sets `words` to the ids of the words that the option writes.
void targetWords(const Lexicon& lexicon, const Option& option, std::vector<WordId>& words);

// Computes options' features. It holds scratch space, so each thread needs its own.
class Describer {
 public:
  explicit Describer(const Tables& tables) : tables_(tables), lexicon_(tables.lexicon) {}

  Features describe(const Sentence& sentence, const Option& option);

 private:
  Text targetText(const Option& option);
  void describeWords(const Option& option, Features& features) const;
  void describeGain(const Sentence& sentence, const Option& option, Features& features);
  void describeLine(const Sentence& sentence, WordId id, Features& features) const;

  const Tables& tables_;
  const Lexicon& lexicon_;
  std::u16string text_;
  std::vector<WordId> words_;
};

}  // namespace longhand
