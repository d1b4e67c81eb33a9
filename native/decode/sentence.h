#pragma once

#include <vector>

#include "model/lexicon.h"
#include "text/tokenizer.h"

namespace longhand {

// Appends the ids of an entry's words: its own, unless it is a phrase.
void appendWords(const Lexicon& lexicon, WordId id, std::vector<WordId>& words);

// What the word is most often rewritten to, or kUnknown if it mostly stays.
inline WordId usualTarget(const Lexicon& lexicon, WordId id) {
  const uint32_t arc = lexicon.firstArc(id);
  const bool usual = arc < lexicon.firstArc(id + 1) && lexicon.evidenceOf(arc)[evidence::Flags] & kUsual;
  return usual ? lexicon.target(arc) : kUnknown;
}

// A passage as the decoder reads it; src/decode/sentence.ts describes the fields. One serves for many texts.
class Sentence {
 public:
  Sentence(const Lexicon& lexicon, const Alphabet& alphabet, uint32_t tokenizer);

  void start(Text input);
  // Reads the next passage of the text, or returns false if there is none.
  bool readPassage();

  const std::vector<Token>& tokens() const { return tokenizer_.tokens(); }
  // The folded text from token `first` up to token `end`.
  Text key(uint32_t first, uint32_t end) const {
    return tokenizer_.folded(tokens()[first].start, tokens()[end - 1].end);
  }
  bool caseTells() const { return words < 2 || 10 * capitals < 8 * words; }
  bool opensSentence(uint32_t index) const;

  Text text;
  std::vector<WordId> ids, context;
  std::vector<uint32_t> contextStart;
  int64_t words = 0, unlisted = 0, shorthand = 0, informality = 0, capitals = 0;

 private:
  const Lexicon& lexicon_;
  Tokenizer tokenizer_;
};

}  // namespace longhand
