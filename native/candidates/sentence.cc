#include "candidates/sentence.h"

namespace longhand {

Sentence::Sentence(const Passage& passage, uint32_t first, uint32_t end)
    : passage(passage), first(first), end(end) {
  // Without branches, as words and signs come in no order that could be predicted.
  for (uint32_t index = end; index-- > first;) {
    const Token& token = passage.tokens[index];
    const Traits traits = passage.traits[index];
    const int isWord = token.isWordLike();
    operators += isOperator(passage, index);
    opener = isWord ? index : opener;
    words += isWord;
    capitals += isWord & (token.letterCase != LetterCase::Lower);
    unlisted += isWord & traits.isUnlisted;
    shorthand += isWord & traits.isShorthand;
    informality += isWord * traits.informality;
  }
}

void findSentences(const Passage& passage, std::vector<Sentence>& sentences) {
  sentences.clear();
  for (uint32_t first = 0, end = 1; end <= passage.size(); ++end) {
    if (end < passage.size() && passage.tokens[end - 1].type != TokenClass::Stop) continue;
    sentences.emplace_back(passage, first, end);
    first = end;
  }
  int shorthand = 0, region = 0;
  for (const Sentence& sentence : sentences) shorthand += sentence.shorthand;
  for (const Traits traits : passage.traits) region += traits.region;
  for (Sentence& sentence : sentences) {
    sentence.elsewhere = shorthand - sentence.shorthand;
    sentence.region = std::clamp(region, -1, 1);
  }
}

}  // namespace longhand
