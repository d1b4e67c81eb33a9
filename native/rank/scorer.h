#pragma once

#include "channel/word-search.h"
#include "model/cost.h"
#include "rank/features.h"
#include "span.h"
#include "text/token.h"

namespace longhand {

// src/rank/scorer.ts describes these.
namespace setting {
enum Index {
  PathWeight,
  MinMargin,
  GuessBias,
  GuessSplit,
  GuessLetter,
  GuessChannel,
  GuessRarity,
  SearchLimit,
  SearchBeam,
  SearchCost,
  SearchBudget,
  kAll
};
}

// Gives an option its log-odds against keeping the word: a weighted sum, plus boosted trees.
class Scorer {
 public:
  explicit Scorer(Span<const uint8_t> bytes);

  int32_t operator[](setting::Index index) const { return settings_[index]; }
  SearchOptions searchOptions() const;
  Text letters() const { return {letters_.data(), letters_.size()}; }

  // By as much of the scorer as the option's ArcFlag bits allow.
  Cost score(const Features& features, int flags) const;

 private:
  int64_t weighted(const Features& features) const;
  int64_t boosted(const Features& features) const;

  Span<const int32_t> settings_, weights_;
  Span<const uint8_t> features_;
  Span<const int16_t> thresholds_;
  Span<const Cost> leaves_;
  Span<const char16_t> letters_;
};

}  // namespace longhand
