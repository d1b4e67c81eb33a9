#include "decode/proposer.h"

#include <algorithm>

namespace longhand {
namespace {

constexpr uint32_t kLongestMerge = 6;
constexpr int kNoRival = -127;

template <typename PriorOf>
int bestOther(size_t from, size_t to, size_t index, PriorOf priorOf) {
  int best = kNoRival;
  for (size_t other = from; other < to; ++other) {
    if (other != index) best = std::max<int>(best, priorOf(other));
  }
  return best;
}

}  // namespace

const std::vector<Option>& Proposer::propose(const Sentence& sentence, uint32_t first, unsigned kinds) {
  kinds_ = kinds;
  options_.clear();
  if (!sentence.tokens()[first].isWordLike()) return options_;
  const WordId id = sentence.ids[first];
  if (id == kUnknown) {
    addGuesses(sentence, first);
  } else {
    addArcs(id, first, first + 1);
  }
  if (lexicon_.fact(id, fact::Flags) & kOpensMerge) addMerges(sentence, first);
  return options_;
}

void Proposer::add(const Option& option) {
  if (kinds_ >> option.kind() & 1) options_.push_back(option);
}

void Proposer::addArcs(WordId source, uint32_t first, uint32_t end) {
  const uint32_t from = lexicon_.firstArc(source), to = lexicon_.firstArc(source + 1);
  const auto priorOf = [&](size_t arc) {
    return lexicon_.evidenceOf(static_cast<uint32_t>(arc))[evidence::Prior];
  };
  for (uint32_t arc = from; arc < to && lexicon_.evidenceOf(arc)[evidence::Flags] & kLive; ++arc) {
    Option option{
        {lexicon_.target(arc), kUnknown, {}}, first, end, source, bestOther(from, to, arc, priorOf)};
    std::copy_n(lexicon_.evidenceOf(arc), evidence::kAll, option.evidence.begin());
    add(option);
  }
}

void Proposer::addGuesses(const Sentence& sentence, uint32_t first) {
  const Token& token = sentence.tokens()[first];
  const bool titled =
      token.letterCase == LetterCase::Title && sentence.caseTells() && !sentence.opensSentence(first);
  if (token.type != TokenClass::Word || token.letterCase == LetterCase::Mixed || titled) return;
  const Span<const Guess> guesses = guesser_.guess(sentence.key(first, first + 1));
  const auto priorOf = [&](size_t index) { return guesses[index].evidence[evidence::Prior]; };
  for (size_t index = 0; index < guesses.size(); ++index) {
    add({guesses[index], first, first + 1, kUnknown, bestOther(0, guesses.size(), index, priorOf)});
  }
}

void Proposer::addMerges(const Sentence& sentence, uint32_t first) {
  const std::vector<Token>& tokens = sentence.tokens();
  for (uint32_t last = first + 1; last < tokens.size() && last < first + kLongestMerge; ++last) {
    const uint32_t gap = tokens[last - 1].end;
    if (!tokens[last].isWordLike() || tokens[last].start != gap + 1 || sentence.text[gap] != u' ') return;
    if (tokens[last].letterCase == LetterCase::Title && tokens[first].letterCase == LetterCase::Lower) return;
    const WordId source = lexicon_.findPhrase(sentence.key(first, last + 1));
    if (source == kUnknown) return;
    addArcs(source, first, last + 1);
  }
}

}  // namespace longhand
