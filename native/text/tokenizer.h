#pragma once

#include <string>
#include <vector>

#include "text/alphabet.h"
#include "text/token.h"

namespace longhand {

// Cuts text into tokens that cover all of it but the spaces. It reuses its memory, so each thread needs its
// own.
class Tokenizer {
 public:
  explicit Tokenizer(const Alphabet& alphabet) : alphabet_(alphabet) {}

  // The tokens and their keys last until the next call.
  const std::vector<Token>& tokenize(Text text);

  // The same tokens a passage at a time: after `start`, each `nextPassage` replaces `tokens()`, and is false
  // once the text has been read.
  void start(Text text);
  bool nextPassage();

  const std::vector<Token>& tokens() const { return tokens_; }

  Text key(const Token& token) const {
    if (token.isWordLike()) return folded(token.start, token.end);
    return kClassKeys[static_cast<size_t>(token.type) - static_cast<size_t>(TokenClass::Number)];
  }
  Text folded(uint32_t start, uint32_t end) const { return {folded_.data() + start, end - start}; }

 private:
  // Signed, as the scanner looks behind the first unit.
  using Index = int64_t;

  void scan(size_t enough);
  bool isFull(size_t enough) const;
  void lineBreak();
  void backticks();
  void symbols();
  void word(Index first);
  void finishWord(Index stem, bool joined, LetterCase letterCase);
  bool followsCode(Index end) const;
  LetterCase caseOf(uint32_t letters, uint32_t capitals) const;
  void push(Index end, TokenClass type, LetterCase letterCase = LetterCase::Lower);

  bool inside(Index index) const { return static_cast<uint64_t>(index) < text_.size(); }
  CharKind kindAt(Index index) const { return inside(index) ? kinds_[index] : CharKind::Space; }
  bool isPair(Index index) const;
  Index after(Index index) const { return index + (isPair(index) ? 2 : 1); }
  bool has(Index index, Text characters) const;
  bool startsWith(Index index, Text characters) const;
  Index skip(Index index, Text characters) const;
  bool isGap(Index index) const;
  bool startsWord(Index index) const;
  bool startsTag(Index index) const;
  bool isDigitComma(Index index) const;

  const Alphabet& alphabet_;
  Text text_;
  std::u16string folded_;
  std::vector<CharKind> kinds_;
  std::vector<Token> tokens_;
  Index at_ = 0;
  bool inQuote_ = false;
};

}  // namespace longhand
