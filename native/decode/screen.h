#pragma once

#include <vector>

#include "rank/ranker.h"

namespace longhand {

// Drops the options that their neighbours' bigrams leave far behind. The tables must have a language model.
class Screen {
 public:
  explicit Screen(const Tables& tables);

  // Starts to load the bigrams that a word would make in the place of a token.
  void expect(const Sentence& sentence, uint32_t index, WordId word) const;
  void sift(const Sentence& sentence, Span<const Choice> choices);

 private:
  // The first and the last of the words that a token or an option is read as.
  struct Ends {
    WordId first, last;
  };

  Ends endsOf(const Reading& reading);
  void readSentence(const Sentence& sentence, Span<const Choice> choices);
  void sift(const Choice& choice);

  const Lexicon& lexicon_;
  const LanguageModel& lm_;
  const int64_t width_;
  // Each token as it most likely reads with no context, between the sentence's edges.
  std::vector<Ends> likely_;
  std::vector<WordId> words_;
  std::vector<int64_t> odds_;
};

}  // namespace longhand
