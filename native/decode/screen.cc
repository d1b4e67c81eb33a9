#include "decode/screen.h"

namespace longhand {

Screen::Screen(const Tables& tables)
    : lexicon_(tables.lexicon),
      lm_(*tables.lm),
      width_((tables.settings.values[Setting::Doubt] + tables.settings.values[Setting::Close]) / 2) {}

inline Screen::Ends Screen::endsOf(const Reading& reading) {
  if (reading.second != kUnknown) return {reading.target, reading.second};
  if (!lexicon_.isPhrase(reading.target)) return {reading.target, reading.target};
  words_.clear();
  appendWords(lexicon_, reading.target, words_);
  return {words_.front(), words_.back()};
}

void Screen::sift(const Sentence& sentence, Span<const Choice> choices) {
  readSentence(sentence, choices);
  for (const Choice& choice : choices) sift(choice);
}

void Screen::readSentence(const Sentence& sentence, Span<const Choice> choices) {
  likely_.resize(sentence.end - sentence.first + 2);
  likely_.front() = {kSentenceStart, kSentenceStart};
  for (uint32_t index = sentence.first; index < sentence.end; ++index)
    likely_[index - sentence.first + 1] = {sentence.passage.ids[index], sentence.passage.ids[index]};
  likely_.back() = {kSentenceEnd, kSentenceEnd};
  for (const Choice& choice : choices) {
    const Option* leader = leaderOf(choice);
    if (leader && leader->end == choice.first + 1)
      likely_[choice.first - sentence.first + 1] = endsOf(*leader->reading);
  }
}

void Screen::sift(const Choice& choice) {
  const std::vector<WordId>& ids = choice.sentence->passage.ids;
  const Ends* here = &likely_[choice.first - choice.sentence->first + 1];
  const WordId before = here[-1].last;
  odds_.clear();
  int64_t best = 0, kept = 0;
  uint32_t keptEnd = 0;
  for (Option& option : choice.options) {
    if (!option.live) continue;
    const WordId after = here[option.end - option.first].first;
    if (option.end != keptEnd) {
      keptEnd = option.end;
      kept = lm_.pairLift(before, ids[option.first]) + lm_.pairLift(ids[option.end - 1], after);
      for (uint32_t at = option.first + 1; at < option.end; ++at) kept += lm_.pairLift(ids[at - 1], ids[at]);
    }
    const auto [first, last] = endsOf(*option.reading);
    option.fit = {lm_.pairLift(before, first), lm_.pairLift(last, after), kept, 0};
    const int64_t within = option.reading->second == kUnknown ? 0 : lm_.pairLift(first, last);
    odds_.push_back(option.prior + option.fit.before + within + option.fit.after - kept);
    best = std::max(best, odds_.back());
  }
  auto odds = odds_.begin();
  for (Option& option : choice.options) {
    if (!option.live) continue;
    option.live = *odds++ >= best - width_ || isUsual(option) || isOwed(*option.reading);
    if (!option.live) continue;
    // The lattice will start and end with these.
    const Ends* after = here + (option.end - option.first);
    if (here - 1 != &likely_.front()) lm_.prefetchBigram(here[-2].last, before);
    if (after != &likely_.back()) lm_.prefetchBigram(after->last, after[1].first);
    option.fit.unknown = lm_.pairLift(before, kUnknown) + lm_.pairLift(kUnknown, after->first);
  }
}

}  // namespace longhand
