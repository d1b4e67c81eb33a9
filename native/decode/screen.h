#pragma once

#include <vector>

#include "rank/ranker.h"

namespace longhand {

// Starts to load the bigrams that the screen is likely to read for a choice.
inline void expectScreening(const LanguageModel& lm, const Choice& choice) {
  const Sentence& sentence = *choice.sentence;
  const WordId* here = &sentence.passage.ids[choice.first];
  const WordId before = choice.first > sentence.first ? here[-1] : kSentenceStart;
  const WordId after = choice.first + 1 < sentence.end ? here[1] : kSentenceEnd;
  const auto known = [&](WordId word) { return lm.knows(word) ? word : kUnknown; };
  const auto expect = [&, before = known(before), after = known(after)](WordId word) {
    lm.prefetchBigram(before, word);
    lm.prefetchBigram(word, after);
  };
  bool isAsked = false;
  for (const Option& option : choice.options) {
    if (option.live) expect(option.reading->target);
    isAsked |= option.live;
  }
  if (isAsked) expect(known(*here));
}

// Drops the options that their neighbours' bigrams leave far behind. The tables must have a language model.
class Screen {
 public:
  explicit Screen(const Tables& tables);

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
