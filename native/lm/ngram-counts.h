#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "lm/pair-index.h"
#include "model/word-ids.h"
#include "span.h"

namespace longhand {

struct NgramCount {
  uint32_t occurrences;
  // Kneser-Ney's count: the distinct words seen before it, or its occurrences if none can come before.
  uint32_t adjusted;
  // The n-gram less its first word: an entry of the level before, or a word id for a bigram.
  uint32_t suffix;
};

// One partition's n-grams of one length.
struct CountedLevel {
  PairIndex contexts;  // (the context less its first word, in the level before; that first word)
  PairIndex ngrams;    // (context, word)
  std::vector<NgramCount> counts;
};

// Counts the rows of a partition (see src/lm/partitions.ts). The result starts with the bigrams.
std::vector<CountedLevel> countRows(Span<const WordId> rows, unsigned order);

// What Kneser-Ney must know of every partition before it can smooth any.
struct Survey {
  // For each level, how many n-grams have an adjusted count of 1, 2, 3 and 4.
  std::vector<std::array<uint32_t, 4>> tallies;
  // The last word of each distinct bigram.
  std::vector<WordId> continuations;
};

Survey survey(const std::vector<CountedLevel>& levels);

}  // namespace longhand
