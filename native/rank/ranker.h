#pragma once

#include <optional>

#include "candidates/proposer.h"
#include "candidates/sentence.h"

namespace longhand {

// How much likelier than by chance the bigrams around an option are.
struct Fit {
  int64_t before, after, kept, unknown;
};

// One way to rewrite the tokens from `first` up to `end`. src/rank/ranker.ts describes the fields.
struct Option {
  Option() = default;
  Option(const FormSpan& span, const Reading& reading)
      : first(span.first), end(span.end), form(span.form), reading(&reading) {}

  uint32_t first, end;
  const Form* form;
  const Reading* reading;
  bool live = true;
  int64_t channel = 0, prior = 0, posterior = 0;
  Fit fit{};
  std::optional<int64_t> network = std::nullopt;
  int64_t networkFit = 0, score = -kNever;
  Cost margin = -kNever, pathCost = 0;
};

// A cost for each noise level, and then one for another language.
using LevelCosts = std::array<int64_t, kMaxLevels + 1>;

// The options that start at one token.
struct Choice {
  Choice(const Sentence* sentence, uint32_t first, Span<Option> options)
      : sentence(sentence), first(first), options(options) {}

  const Sentence* sentence;
  uint32_t first;
  Span<Option> options;
  // By the sentence's other words.
  LevelCosts levels{};
};

// The likeliest live option so far, if it beats keeping. Of equals, the first.
inline const Option* leaderOf(const Choice& choice) {
  const Option* leader = nullptr;
  for (const Option& option : choice.options) {
    if (option.live && option.posterior > (leader ? leader->posterior : 0)) leader = &option;
  }
  return leader;
}

inline bool isUsual(const Option& option) { return hasFlag(*option.reading, ArcFlag::Usual); }

inline bool isAllowed(const Option& option, unsigned kinds) {
  return kinds >> kindIndex(*option.reading) & 1;
}

}  // namespace longhand
