#include "rank/describe.h"

#include <tuple>

#include "rank/likeness.h"

namespace longhand {

namespace {

int stemOf(const Lexicon& lexicon, Text form) {
  const int size = static_cast<int>(form.size());
  for (int length = size - 1; length >= std::max<int>(kShortestStem, size - kLongestEnding); --length) {
    if (lexicon.fact(lexicon.find(form.substr(0, length)), Fact::Listing) != Listing::None) return length;
  }
  return 0;
}

int leastFrequency(const Lexicon& lexicon, const Reading& reading) {
  if (reading.second == kUnknown && !lexicon.isPhrase(reading.target))
    return lexicon.fact(reading.target, Fact::Frequency);
  std::vector<WordId> words;
  appendTargetWords(lexicon, reading, words);
  int least = INT8_MAX;
  for (const WordId word : words) least = std::min(least, lexicon.fact(word, Fact::Frequency));
  return least;
}

// What is the same in every context.
void describeReading(const Lexicon& lexicon, const Proposer& proposer, const Option& option,
                     Features& features) {
  const Form& form = *option.form;
  const Reading& reading = *option.reading;
  const WordId target = reading.target;
  features[Feature::Attested] = hasFlag(reading, ArcFlag::Attested);
  for (int at = Evidence::Kind; at <= Evidence::GoldShare; ++at)
    features[Feature::Attested + at] = reading.evidence[at];
  if (form.id != kUnknown) {
    features[Feature::Seen] = 1;
    for (int at = Fact::Listing; at <= Fact::Frequency; ++at)
      features[Feature::Seen + at] = lexicon.fact(form.id, at);
    for (int at = Fact::Gloss; at <= Fact::Named; ++at)
      features[Feature::Gloss + at - Fact::Gloss] = lexicon.fact(form.id, at);
  } else {
    std::tie(features[Feature::Frequency], features[Feature::Named]) = lexicon.hearsay().of(form.text);
  }
  features[Feature::GlossShare] = reading.evidence[Evidence::GlossShare];
  std::u16string scratch;
  const Text text = targetText(lexicon, reading, form.text, scratch);
  describeLikeness(form.text, text, &features[Feature::Length]);
  features[Feature::Strangeness] = toScore(form.spelling / static_cast<Cost>(form.text.size() + 1));
  if (form.text.find(u' ') == Text::npos && text.find(u' ') == Text::npos)
    features[Feature::StrangenessGain] = toScore(form.spelling - proposer.spellingOfEntry(target));
  features[Feature::HasDigit] = std::any_of(form.text.begin(), form.text.end(), isDigit);
  features[Feature::TargetListing] = lexicon.fact(target, Fact::Listing);
  features[Feature::TargetRarity] = toScore(targetRarity(lexicon, reading));
  features[Feature::TargetCapitalised] = lexicon.fact(target, Fact::Capitalised);
  features[Feature::TargetNoisiness] = lexicon.fact(target, Fact::Noisiness);
  features[Feature::CountGain] = lexicon.fact(target, Fact::Count) - features[Feature::Count];
  features[Feature::FrequencyGain] = lexicon.fact(target, Fact::Frequency) - features[Feature::Frequency];
  features[Feature::TargetGloss] = lexicon.fact(target, Fact::Gloss);
  features[Feature::TargetNamed] = lexicon.fact(target, Fact::Named);
  features[Feature::Edits] = editsBetween(form.text, text);
  if (features[Feature::Listing] == Listing::None) features[Feature::Stem] = stemOf(lexicon, form.text);
  features[Feature::RarerGain] = leastFrequency(lexicon, reading) - features[Feature::Frequency];
}

// An index before the first token wraps round, and so is past the end.
void describeNeighbour(const Lexicon& lexicon, const Sentence& sentence, uint32_t index, int16_t* features) {
  if (index < sentence.first || index >= sentence.end) {
    features[0] = -1;
    return;
  }
  const Text key = sentence.passage.key(index);
  const WordId id = sentence.passage.ids[index];
  const bool isLoneDigit = key.size() == 1 && isDigit(key[0]);
  features[0] = static_cast<int16_t>(isLoneDigit ? TokenClass::Number : sentence.passage.tokens[index].type);
  features[1] = sentence.standsOut(index);
  const WordId meant = isShorthand(lexicon, id) ? lexicon.target(lexicon.firstArc(id)) : id;
  features[2] = id == kUnknown ? kMaxFeature : lexicon.fact(meant, Fact::Rarity);
}

void describeToken(const Lexicon& lexicon, const Sentence& sentence, const Option& option,
                   Features& features) {
  const Passage& passage = sentence.passage;
  const uint32_t first = option.first;
  features[Feature::Region] = sentence.region * regionOf(lexicon, option.reading->target);
  features[Feature::Case] = static_cast<int16_t>(passage.tokens[first].letterCase);
  features[Feature::StandsOut] = sentence.standsOut(first);
  features[Feature::Opens] = first == sentence.opener;
  features[Feature::Part] = passage.isPart[first];
  const uint32_t last = std::min(sentence.end, first + kRepeatReach + 1);
  for (uint32_t at = first - std::min<uint32_t>(first - sentence.first, kRepeatReach); at < last; ++at) {
    if (at == first) continue;
    if (passage.ids[at] == passage.ids[first] && passage.key(at) == passage.key(first))
      features[Feature::Repeated] = 1;
    features[Feature::NearUnseen] += passage.ids[at] == kUnknown;
    features[Feature::NearForeign] += lexicon.fact(passage.ids[at], Fact::Gloss) == Gloss::Foreign;
  }
  describeNeighbour(lexicon, sentence, first - 1, &features[Feature::Before]);
  describeNeighbour(lexicon, sentence, option.end, &features[Feature::After]);
  const auto& tokens = passage.tokens;
  const uint32_t end = option.end;
  if (first > sentence.first) {
    features[Feature::BeforeGloss] = lexicon.fact(passage.ids[first - 1], Fact::Gloss);
    features[Feature::BeforeCapitalised] = lexicon.fact(passage.ids[first - 1], Fact::Capitalised);
    features[Feature::BeforeSign] =
        2 * isOperator(passage, first - 1) + (tokens[first - 1].end == tokens[first].start);
  }
  if (end < sentence.end) {
    features[Feature::AfterGloss] = lexicon.fact(passage.ids[end], Fact::Gloss);
    features[Feature::AfterCapitalised] = lexicon.fact(passage.ids[end], Fact::Capitalised);
    features[Feature::AfterSign] = 2 * isOperator(passage, end) + (tokens[end - 1].end == tokens[end].start);
  }
}

// The word itself is left out, as the other features speak for it.
void describeSentence(const Tables& tables, const Choice& choice, Features& features) {
  const Lexicon& lexicon = tables.lexicon;
  const Sentence& sentence = *choice.sentence;
  const int levels = static_cast<int>(tables.settings.levels.size());
  for (int level = 0; level < std::min(kLevelFeatures, levels); ++level)
    features[Feature::Level0 + level] = toScore(choice.levels[level]);
  features[Feature::Foreign] = toScore(choice.levels[levels]);
  features[Feature::Elsewhere] = std::min(sentence.elsewhere, kMostWords);
  const auto& tokens = sentence.passage.tokens;
  features[Feature::Operators] = std::min(sentence.operators, kMostWords);
  features[Feature::Tidy] = 2 * (tokens[sentence.opener].letterCase == LetterCase::Title) +
                            (tokens[sentence.end - 1].type == TokenClass::Stop);
  const int others = sentence.words - 1;
  if (others == 0) return;
  const Token& token = sentence.passage.tokens[choice.first];
  const WordId id = sentence.passage.ids[choice.first];
  features[Feature::Words] = std::min(others, kMostWords);
  features[Feature::Capitals] = 100 * (sentence.capitals - (token.letterCase != LetterCase::Lower)) / others;
  features[Feature::Unlisted] =
      100 * (sentence.unlisted - (lexicon.fact(id, Fact::Listing) == Listing::None)) / others;
  features[Feature::Shorthand] = std::min(sentence.shorthand - isShorthand(lexicon, id), kMostWords);
  features[Feature::LineInformality] = (sentence.informality - lexicon.fact(id, Fact::Informality)) / others;
}

}  // namespace

Features describe(const Tables& tables, const Proposer& proposer, const Choice& choice,
                  const Option& option) {
  Features features{};
  describeReading(tables.lexicon, proposer, option, features);
  describeToken(tables.lexicon, *choice.sentence, option, features);
  describeSentence(tables, choice, features);
  const int64_t lift = option.posterior - option.prior;
  features[Feature::Channel] = toScore(option.channel);
  features[Feature::Prior] = toScore(option.prior);
  features[Feature::Posterior] = toScore(option.posterior);
  features[Feature::Lift] = toScore(lift);
  features[Feature::Network] = toScore(option.network.value_or(lift));
  features[Feature::Context] = toScore((lift + option.network.value_or(lift)) / 2);
  features[Feature::FitBefore] = toScore(option.fit.before);
  features[Feature::FitAfter] = toScore(option.fit.after);
  features[Feature::KeptFit] = toScore(option.fit.kept);
  features[Feature::UnknownFit] = toScore(option.fit.unknown);
  features[Feature::NetworkFit] = option.network ? toScore(option.networkFit) : kMaxFeature;
  return features;
}

}  // namespace longhand
