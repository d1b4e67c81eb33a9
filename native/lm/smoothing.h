#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "lm/ngram-counts.h"
#include "span.h"

namespace longhand {

// Kneser-Ney or additive smoothing of one level. src/lm/smoothing.ts has the formula.
struct Smoothing {
  bool adjusted;
  double prior;
  std::array<double, 3> discounts;
  double minCount;
};

// A partition's share of one level: the contexts that keep an n-gram, each with its words in order.
struct SmoothedLevel {
  std::vector<WordId> contexts;  // The words of each context, end to end.
  std::vector<float> backoffs;
  std::vector<uint32_t> starts;
  std::vector<WordId> words;
  std::vector<float> probabilities;
};

// `smoothings` has one entry for each of `levels`, and `unigrams` each word's probability.
std::vector<SmoothedLevel> smooth(const std::vector<CountedLevel>& levels, Span<const Smoothing> smoothings,
                                  Span<const double> unigrams);

}  // namespace longhand
