// Any text is cut into tokens that lie in it, in order, and a passage at a time gives the same ones.
#include "text/tokenizer.h"

#include "inputs.h"

using namespace longhand;
using fuzz::expect;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::vector<char16_t> units = fuzz::toUnits(data, size);
  const Text text(units.data(), units.size());
  Tokenizer tokenizer(fuzz::alphabet());

  const std::vector<Token> tokens = tokenizer.tokenize(text);
  uint32_t covered = 0;
  for (const Token& token : tokens) {
    expect(covered <= token.start && token.start < token.end && token.end <= text.size(), "tokens in order");
    expect(!token.isWordLike() || tokenizer.key(token).size() <= kMaxWordLength, "words within the limit");
    covered = token.end;
  }

  auto expected = tokens.begin();
  for (tokenizer.start(text); tokenizer.nextPassage();) {
    for (const Token& token : tokenizer.tokens()) {
      expect(expected != tokens.end() && token.start == expected->start && token.end == expected->end &&
                 token.type == expected->type && token.letterCase == expected->letterCase,
             "the same tokens by passages");
      ++expected;
    }
  }
  expect(expected == tokens.end(), "all the tokens by passages");
  return 0;
}
