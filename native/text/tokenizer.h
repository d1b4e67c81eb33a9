#pragma once

#include <string>
#include <vector>

#include "text/characters.h"
#include "text/pieces.h"
#include "text/plain-text.h"
#include "text/token.h"

namespace longhand {

// Cuts text into tokens that cover all of it but the spaces. It reuses its memory, so each thread needs its
// own.
class Tokenizer : private Characters {
 public:
  // This many units can be read from the start of a word's key, however short it is.
  static constexpr size_t kKeyPadding = 12;

  explicit Tokenizer(const Alphabet& alphabet) : Characters(alphabet), plain_(alphabet) {}

  // The tokens and their keys last until the next call.
  const std::vector<Token>& tokenize(Text text);

  // The same tokens a passage at a time: after `start`, each `nextPassage` replaces `tokens()`, and is false
  // once the text has been read.
  void start(Text text);
  bool nextPassage();

  const std::vector<Token>& tokens() const { return tokens_; }

  Text key(const Token& token) const {
    return token.isWordLike() ? folded(token.start, token.end) : kClassKeys[token.classKeyIndex()];
  }
  Text folded(uint32_t start, uint32_t end) const { return {folded_.data() + start, end - start}; }

 private:
  using Index = TextIndex;

  void scan(size_t enough);
  bool isFull(size_t enough) const;
  void markup(uint32_t limit);
  void lineBreak();
  void templateCode();
  void backticks();
  void symbols();
  void word(Index first);
  void finishWord(Index stem, bool joined, LetterCase letterCase);
  bool endsSign(Index index) const;
  bool followsCode(Index end) const;
  LetterCase caseOf(uint32_t letters, uint32_t capitals) const;
  void push(Index end, TokenClass type, LetterCase letterCase = LetterCase::Lower);

  bool isVerbatim(Index end) const;
  bool isJoiningDash(Index index) const;
  bool startsElision(Index index) const;
  bool isSlippedApostrophe(Index index) const;
  bool startsTag(Index index) const;
  bool isDigitComma(Index index) const;

  Text source_;
  std::u16string folded_;
  // Scanned in place of the source if that has markup. Only tokens and `covered_` hold offsets in the source.
  PlainText plain_;
  bool hasMarkup_ = false;
  uint32_t covered_ = 0;
  Pieces pieces_;
  std::vector<Token> tokens_;
  Index at_ = 0;
  // Where the last template code ended.
  Index codeEnd_ = -1;
  bool inQuote_ = false;
};

}  // namespace longhand
