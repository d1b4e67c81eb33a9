#pragma once

#include <algorithm>

#include "decode/sentence.h"
#include "lm/language-model.h"

namespace longhand {

// The costs of some words put in place of a span of tokens: of themselves, and of the words after them.
struct ContextCost {
  int64_t own = 0, onward = 0;
};

inline ContextCost contextCost(const LanguageModel& lm, const Sentence& sentence, uint32_t first,
                               uint32_t end, Span<const WordId> words) {
  const size_t reach = lm.order() - 1;
  const size_t from = sentence.contextStart[first], to = sentence.contextStart[end];
  LanguageModel::State state = from < reach ? lm.start() : lm.empty();
  const auto read = [&](WordId word) {
    const LanguageModel::Step step = lm.step(state, word);
    state = step.next;
    return step.cost;
  };
  for (size_t at = from - std::min(from, reach); at < from; ++at) read(sentence.context[at]);
  ContextCost cost;
  for (const WordId word : words) cost.own += read(word);
  for (size_t at = to; at < std::min(sentence.context.size(), to + reach); ++at)
    cost.onward += read(sentence.context[at]);
  return cost;
}

}  // namespace longhand
