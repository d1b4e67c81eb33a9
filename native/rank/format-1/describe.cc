#include "rank/format-1/describe.h"

#include "rank/features.h"
#include "rank/likeness.h"

namespace longhand::format1 {

namespace {

void describeWords(const Lexicon& lexicon, const Candidate& option, Features& features) {
  for (int at = Evidence::Kind; at < kEvidence; ++at)
    features[Feature::Kind + at - Evidence::Kind] = option.evidence[at];
  for (int at = Fact::Listing; at < kFormat1Facts && option.source != kUnknown; ++at)
    features[Feature::Listing + at - Fact::Listing] = lexicon.fact(option.source, at);
  features[Feature::TargetListing] = lexicon.fact(option.target, Fact::Listing);
  features[Feature::TargetRarity] = lexicon.fact(option.target, Fact::Rarity);
  features[Feature::TargetCapitalised] = lexicon.fact(option.target, Fact::Capitalised);
  features[Feature::TargetGoldCount] = lexicon.fact(option.target, Fact::GoldCount);
  features[Feature::CountGain] = lexicon.fact(option.target, Fact::Count) - features[Feature::Count];
  features[Feature::PriorLead] = option.evidence[Evidence::Prior] - option.rival;
}

// The costs of some words in place of a span of tokens: their own, and those of the words that look back at
// them.
struct ContextCost {
  int64_t own = 0, onward = 0;
};

ContextCost contextCost(const LanguageModel& lm, const Line& line, uint32_t first, uint32_t end,
                        Span<const WordId> words) {
  const size_t reach = lm.order() - 1;
  const size_t from = line.contextStart[first], to = line.contextStart[end];
  LanguageModel::State state = from < reach ? lm.start() : lm.empty();
  const auto read = [&](WordId word) {
    const LanguageModel::Step step = lm.step(state, word);
    state = step.next;
    return step.cost;
  };
  for (size_t at = from - std::min(from, reach); at < from; ++at) read(line.context[at]);
  ContextCost cost;
  for (const WordId word : words) cost.own += read(word);
  for (size_t at = to; at < std::min(line.context.size(), to + reach); ++at)
    cost.onward += read(line.context[at]);
  return cost;
}

void describeGain(const Tables& tables, const Line& line, const Candidate& option, Span<const WordId> words,
                  Features& features) {
  if (!tables.lm) return;
  const LanguageModel& lm = *tables.lm;
  const uint32_t first = option.first, end = option.end;
  const ContextCost kept =
      contextCost(lm, line, first, end, Span<const WordId>(line.passage.ids).slice(first, end));
  const ContextCost changed = contextCost(lm, line, first, end, words);
  const auto rarity = [&](WordId id, bool phrase) {
    return rarityOf(tables.lexicon, phrase || lm.knows(id) ? id : kUnknown);
  };
  const Cost target = option.second == kUnknown ? rarity(option.target, words.size() > 1)
                                                : rarity(option.target, false) + rarity(option.second, false);
  const Cost rarer = target - rarity(option.source, end - first > 1);
  const int64_t gain = kept.own + kept.onward - changed.own - changed.onward;
  features[Feature::Gain] = toScore(gain, kMaxGain);
  features[Feature::OwnGain] = toScore(kept.own - changed.own, kMaxGain);
  features[Feature::OnwardGain] = toScore(kept.onward - changed.onward, kMaxGain);
  features[Feature::ContextGain] = toScore(gain + rarer, kMaxContextGain);
}

void describeToken(const Line& line, const Candidate& option, Features& features) {
  const std::vector<Token>& tokens = line.passage.tokens;
  const Token& token = tokens[option.first];
  features[Feature::Before] = option.first > 0 ? static_cast<int>(tokens[option.first - 1].type) : -1;
  features[Feature::After] = option.end < tokens.size() ? static_cast<int>(tokens[option.end].type) : -1;
  features[Feature::UnseenCapital] = option.source == kUnknown && token.letterCase != LetterCase::Lower;
  features[Feature::MixedCase] = token.letterCase == LetterCase::Mixed;
  if (!line.caseTells()) return;
  const bool titled = token.letterCase == LetterCase::Title && !line.opensSentence(option.first);
  features[token.end - token.start == 1 ? Feature::LoneCapital : Feature::Capital] = titled;
  features[Feature::Shout] = token.letterCase == LetterCase::Upper;
}

// The word `id` itself is left out, as the other features speak for it.
void describeLine(const Lexicon& lexicon, const Line& line, WordId id, Features& features) {
  const int others = line.words - 1;
  if (others == 0) return;
  features[Feature::LineWords] = std::min(others, kMaxLineWords);
  features[Feature::LineUnlisted] =
      100 * (line.unlisted - (lexicon.fact(id, Fact::Listing) == Listing::None)) / others;
  features[Feature::LineShorthand] = std::min(line.shorthand - isShorthand(lexicon, id), kMaxLineWords);
  features[Feature::LineInformality] = (line.informality - lexicon.fact(id, Fact::Informality)) / others;
}

}  // namespace

Features describe(const Tables& tables, const Line& line, const Candidate& option, Span<const WordId> words) {
  Features features{};
  std::u16string scratch;
  describeWords(tables.lexicon, option, features);
  describeLikeness(option.text, targetText(tables.lexicon, option, scratch), &features[Feature::Length]);
  describeGain(tables, line, option, words, features);
  describeToken(line, option, features);
  describeLine(tables.lexicon, line, line.passage.ids[option.first], features);
  features[Feature::Bias] = 1;
  return features;
}

}  // namespace longhand::format1
