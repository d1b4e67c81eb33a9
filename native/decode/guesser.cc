#include "decode/guesser.h"

#include <algorithm>

namespace longhand {
namespace {

constexpr size_t kMinGuessedLength = 3;
constexpr size_t kLongestCredited = 10;
constexpr unsigned kCacheBits = 14;

int8_t toByte(int64_t value) { return static_cast<int8_t>(std::clamp<int64_t>(value, -127, 127)); }

}  // namespace

Span<const Guess> Guesser::guess(Text word) {
  if (!tables_.trie || word.size() < kMinGuessedLength || word.back() == u'\'' || !isGuessable(word))
    return {};
  if (!search_) {
    cache_.resize(size_t{1} << kCacheBits);
    search_.emplace(*tables_.channel, *tables_.trie);
  }
  Slot& slot = cache_[hashWord(word) >> (32 - kCacheBits)];
  if (slot.word == word) return slot.guesses;
  slot.word.clear();
  slot.guesses.clear();
  for (const FoundWord& found : search_->find(word, tables_.scorer.searchOptions())) {
    if (found.id < tables_.lexicon.size()) slot.guesses.push_back(arc(word, found.id, kUnknown, found.cost));
  }
  split(word, slot.guesses);
  slot.word = word;
  return slot.guesses;
}

bool Guesser::isGuessable(Text word) const {
  const auto isDigit = [](char16_t unit) { return unit >= u'0' && unit <= u'9'; };
  return word.find_first_not_of(tables_.scorer.letters()) == Text::npos &&
         std::count_if(word.begin(), word.end(), isDigit) <= 1;
}

void Guesser::split(Text word, std::vector<Guess>& guesses) const {
  const Lexicon& lexicon = tables_.lexicon;
  const auto isTarget = [&](WordId id) { return lexicon.fact(id, fact::Flags) & kTarget; };
  std::optional<std::pair<WordId, WordId>> best;
  for (size_t cut = 1; cut + 1 < word.size(); ++cut) {
    const WordId first = lexicon.find(word.substr(0, cut));
    const WordId second = isTarget(first) ? lexicon.find(word.substr(cut)) : kUnknown;
    if (isTarget(second) && (!best || rarity(first, second) < rarity(best->first, best->second)))
      best = {first, second};
  }
  if (best) guesses.push_back(arc(word, best->first, best->second, 0));
}

int Guesser::rarity(WordId target, WordId second) const {
  const Lexicon& lexicon = tables_.lexicon;
  return lexicon.fact(target, fact::Rarity) + (second == kUnknown ? 0 : lexicon.fact(second, fact::Rarity));
}

Guess Guesser::arc(Text word, WordId target, WordId second, Cost cost) const {
  const auto weight = [&](setting::Index index) { return int64_t{tables_.scorer[index]}; };
  Guess guess{target, second, {}};
  guess.evidence[evidence::Kind] = second == kUnknown ? kSpelling : kSplit;
  guess.evidence[evidence::Channel] = toByte(cost / kCostPerChannel);
  const int64_t prior =
      weight(second == kUnknown ? setting::GuessBias : setting::GuessSplit) +
      weight(setting::GuessLetter) * static_cast<int64_t>(std::min(word.size(), kLongestCredited)) -
      weight(setting::GuessChannel) * guess.evidence[evidence::Channel] -
      weight(setting::GuessRarity) * rarity(target, second);
  guess.evidence[evidence::Prior] = toByte(prior / kCostPerScore);
  return guess;
}

}  // namespace longhand
