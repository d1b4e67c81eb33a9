#include "candidates/sentence.h"

namespace longhand {

Sentence::Sentence(const Passage& passage, const Lexicon& lexicon, uint32_t first, uint32_t end)
    : passage(passage), first(first), end(end) {
  for (uint32_t index = first; index < end; ++index) {
    const Token& token = passage.tokens[index];
    const WordId id = passage.ids[index];
    operators += isOperator(passage, index);
    if (!token.isWordLike()) continue;
    if (words++ == 0) opener = index;
    capitals += token.letterCase != LetterCase::Lower;
    unlisted += lexicon.fact(id, Fact::Listing) == Listing::None;
    shorthand += isShorthand(lexicon, id);
    informality += lexicon.fact(id, Fact::Informality);
  }
}

void findSentences(const Passage& passage, const Lexicon& lexicon, std::vector<Sentence>& sentences) {
  sentences.clear();
  for (uint32_t first = 0, end = 1; end <= passage.size(); ++end) {
    if (end < passage.size() && passage.tokens[end - 1].type != TokenClass::Stop) continue;
    sentences.emplace_back(passage, lexicon, first, end);
    first = end;
  }
  int shorthand = 0, region = 0;
  for (const Sentence& sentence : sentences) shorthand += sentence.shorthand;
  for (const WordId id : passage.ids) region += regionOf(lexicon, id);
  for (Sentence& sentence : sentences) {
    sentence.elsewhere = shorthand - sentence.shorthand;
    sentence.region = std::clamp(region, -1, 1);
  }
}

}  // namespace longhand
