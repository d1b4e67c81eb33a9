#include "decode/describe.h"

#include <algorithm>

#include "decode/context-cost.h"
#include "decode/spelling.h"

namespace longhand {
namespace {

constexpr int kMaxGain = 1000;
constexpr int64_t kMaxLineWords = 30;

int16_t narrow(int64_t value) { return static_cast<int16_t>(value); }
int16_t toScore(int64_t cost, int64_t bound) {
  return narrow(std::clamp(cost / kCostPerScore, -bound, bound));
}

void describeToken(const Sentence& sentence, const Option& option, Features& features) {
  const std::vector<Token>& tokens = sentence.tokens();
  const Token& token = tokens[option.first];
  features[feature::Before] = narrow(option.first > 0 ? static_cast<int>(tokens[option.first - 1].type) : -1);
  features[feature::After] =
      narrow(option.end < tokens.size() ? static_cast<int>(tokens[option.end].type) : -1);
  features[feature::UnseenCapital] = option.source == kUnknown && token.letterCase != LetterCase::Lower;
  features[feature::MixedCase] = token.letterCase == LetterCase::Mixed;
  if (!sentence.caseTells()) return;
  const bool titled = token.letterCase == LetterCase::Title && !sentence.opensSentence(option.first);
  features[token.end - token.start == 1 ? feature::LoneCapital : feature::Capital] = titled;
  features[feature::Shout] = token.letterCase == LetterCase::Upper;
}

}  // namespace

void targetWords(const Lexicon& lexicon, const Option& option, std::vector<WordId>& words) {
  words.clear();
  if (option.second == kUnknown) return appendWords(lexicon, option.target, words);
  words = {option.target, option.second};
}

Features Describer::describe(const Sentence& sentence, const Option& option) {
  Features features{};
  describeWords(option, features);
  describeSpelling(sentence.key(option.first, option.end), targetText(option), features);
  describeGain(sentence, option, features);
  describeToken(sentence, option, features);
  describeLine(sentence, sentence.ids[option.first], features);
  features[feature::Bias] = 1;
  return features;
}

Text Describer::targetText(const Option& option) {
  if (option.second == kUnknown) return lexicon_.word(option.target);
  return text_.assign(lexicon_.word(option.target)).append(u" ").append(lexicon_.word(option.second));
}

void Describer::describeWords(const Option& option, Features& features) const {
  std::copy(option.evidence.begin() + evidence::Kind, option.evidence.end(),
            features.begin() + feature::Kind);
  for (int at = fact::Listing; at < fact::kAll && option.source != kUnknown; ++at) {
    features[feature::Listing + at - fact::Listing] = narrow(lexicon_.fact(option.source, at));
  }
  const auto target = [&](fact::Index index) { return narrow(lexicon_.fact(option.target, index)); };
  features[feature::TargetListing] = target(fact::Listing);
  features[feature::TargetRarity] = target(fact::Rarity);
  features[feature::TargetCapitalised] = target(fact::Capitalised);
  features[feature::TargetGoldCount] = target(fact::GoldCount);
  features[feature::CountGain] = narrow(target(fact::Count) - features[feature::Count]);
  features[feature::PriorLead] = narrow(option.evidence[evidence::Prior] - option.rival);
}

void Describer::describeGain(const Sentence& sentence, const Option& option, Features& features) {
  if (!tables_.lm) return;
  const LanguageModel& lm = *tables_.lm;
  const uint32_t first = option.first, end = option.end;
  targetWords(lexicon_, option, words_);
  const ContextCost kept =
      contextCost(lm, sentence, first, end, Span<const WordId>(sentence.ids).slice(first, end));
  const ContextCost changed = contextCost(lm, sentence, first, end, words_);
  const auto rarity = [&](WordId id, bool phrase) {
    return lexicon_.fact(phrase || lm.knows(id) ? id : kUnknown, fact::Rarity);
  };
  const int target = option.second == kUnknown ? rarity(option.target, words_.size() > 1)
                                               : rarity(option.target, false) + rarity(option.second, false);
  const int64_t rarer = (target - rarity(option.source, end - first > 1)) * kCostPerRarity;
  const int64_t gain = kept.own + kept.onward - changed.own - changed.onward;
  features[feature::Gain] = toScore(gain, kMaxGain);
  features[feature::OwnGain] = toScore(kept.own - changed.own, kMaxGain);
  features[feature::OnwardGain] = toScore(kept.onward - changed.onward, kMaxGain);
  features[feature::ContextGain] = toScore(gain + rarer, kMaxContextGain);
}

void Describer::describeLine(const Sentence& sentence, WordId id, Features& features) const {
  const int64_t others = sentence.words - 1;
  if (others == 0) return;
  const int64_t unlisted = sentence.unlisted - (lexicon_.fact(id, fact::Listing) == 0);
  const int64_t shorthand = sentence.shorthand - (usualTarget(lexicon_, id) != kUnknown);
  features[feature::LineWords] = narrow(std::min(others, kMaxLineWords));
  features[feature::LineUnlisted] = narrow(100 * unlisted / others);
  features[feature::LineShorthand] = narrow(std::min(shorthand, kMaxLineWords));
  features[feature::LineInformality] =
      narrow((sentence.informality - lexicon_.fact(id, fact::Informality)) / others);
}

}  // namespace longhand
