#include "decode/second-opinion.h"

namespace longhand {

namespace {

// How far the best of keeping and the live options is ahead of the next.
int64_t leadOf(const Choice& choice) {
  int64_t best = 0, second = -kNoPath;
  for (const Option& option : choice.options) {
    if (!option.live) continue;
    second = std::max(second, std::min(best, option.posterior));
    best = std::max(best, option.posterior);
  }
  return best - second;
}

// Whether the leading word suits its neighbours worse than an unknown one would.
bool isOdd(const Choice& choice) {
  const Option* leader = leaderOf(choice);
  return leader && leader->fit.before + leader->fit.after < leader->fit.unknown;
}

}  // namespace

void SecondOpinion::ask(const Sentence& sentence, Span<const Choice> choices) {
  starts_.clear();
  for (const Choice& choice : choices) {
    if (leadOf(choice) > tables_.settings.values[Setting::Close] && !isOdd(choice)) continue;
    std::optional<int64_t> kept;
    int64_t unknown = 0;
    for (Option& option : choice.options) {
      if (!isAsked(option)) continue;
      if (!kept) {
        if (starts_.empty()) readSentence(sentence, choices);
        const uint32_t place = choice.first - sentence.first;
        network_.read(words_, starts_[place], std::max(starts_[place] + 1, starts_[place + 1]));
        kept = network_.lift(sentence.passage.ids[choice.first]);
        unknown = network_.lift(kUnknown);
      }
      const int64_t lift = network_.lift(option.reading->target);
      option.network = lift - *kept;
      option.networkFit = lift - unknown;
    }
  }
}

bool SecondOpinion::isAsked(const Option& option) const {
  return option.live && option.end == option.first + 1 && option.reading->second == kUnknown &&
         !tables_.lexicon.isPhrase(option.reading->target);
}

void SecondOpinion::readSentence(const Sentence& sentence, Span<const Choice> choices) {
  words_.clear();
  const Choice* choice = choices.begin();
  for (uint32_t index = sentence.first; index < sentence.end;) {
    while (choice != choices.end() && choice->first < index) ++choice;
    const Option* leader = choice != choices.end() && choice->first == index ? leaderOf(*choice) : nullptr;
    for (const uint32_t end = leader ? leader->end : index + 1; index < end; ++index)
      starts_.push_back(words_.size());
    if (leader) {
      appendTargetWords(tables_.lexicon, *leader->reading, words_);
    } else {
      words_.push_back(sentence.passage.ids[index - 1]);
    }
  }
  starts_.push_back(words_.size());
}

}  // namespace longhand
