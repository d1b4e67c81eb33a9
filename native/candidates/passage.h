#pragma once

#include <vector>

#include "candidates/tables.h"
#include "candidates/word-cache.h"

namespace longhand {

// A line, or one passage of a long line, as the decoder reads it. One serves for many texts.
class Passage {
 public:
  Passage(const Tables& tables, const Alphabet& alphabet);

  void start(Text input);
  // Reads the next passage of the text, or returns false if there is none.
  bool next();

  uint32_t size() const { return static_cast<uint32_t>(tokens.size()); }
  Text key(uint32_t index) const { return tokenizer_.key(tokens[index]); }
  // The folded text from token `first` up to token `end`.
  Text key(uint32_t first, uint32_t end) const {
    return tokenizer_.folded(tokens[first].start, tokens[end - 1].end);
  }
  Text folded(uint32_t from, uint32_t to) const { return tokenizer_.folded(from, to); }

  Text text;
  std::vector<Token> tokens;
  std::vector<WordId> ids;
  std::vector<Traits> traits;
  // Whether each token is a part of a compound.
  std::vector<uint8_t> isPart;

 private:
  void add(const Token& token, Entry entry, bool part);
  bool cutAtSign(const Token& compound, WordId id);
  bool findParts(const Token& compound);
  bool isOpaque(WordId id) const;

  const Tables& tables_;
  const Alphabet& alphabet_;
  Tokenizer tokenizer_, partTokenizer_;
  std::vector<Token> parts_;
  WordCache words_;
};

}  // namespace longhand
