#pragma once

#include <vector>

#include "lm/language-model.h"
#include "model/shared.h"
#include "text/letter-index.h"
#include "text/token.h"

namespace longhand {

// An n-gram model of the letters of rare right words. The bytes must outlive it.
class SpellingModel {
 public:
  explicit SpellingModel(Span<const uint8_t> bytes) : SpellingModel(Unpacker(bytes, "spelling model")) {}

  // The cost of the word's letters and of its end.
  int64_t cost(Text word) const {
    std::vector<WordId> ids(word.size() + 1, kSentenceEnd);
    for (size_t at = 0; at < word.size(); ++at) {
      const uint32_t number = alphabet_.numberOf(word[at]);
      ids[at] = number == 0 ? kUnknown : kSentenceEnd + number;
    }
    return lm_.sentenceCost(ids);
  }

 private:
  explicit SpellingModel(Unpacker arrays) : alphabet_(arrays.next<char16_t>()), lm_(arrays.next<uint8_t>()) {
    arrays.check(alphabet_.size() <= kMaxSpellingAlphabet);
  }

  LetterIndex alphabet_;
  LanguageModel lm_;
};

}  // namespace longhand
