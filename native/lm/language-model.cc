#include "lm/language-model.h"

#include <vector>

#include "errors.h"
#include "model/packed.h"

namespace longhand {

LanguageModel::LanguageModel(Span<const uint8_t> bytes) {
  Unpacker unpacker(bytes, "language model");
  const auto header = unpacker.next<uint32_t>();
  unpacker.check(header.size() == 2 && header[0] >= 1 && header[0] <= kMaxOrder);
  order_ = header[0];
  for (unsigned depth = 0; depth < order_; ++depth) {
    tables_[depth] = NgramTable(unpacker, depth > 0 ? &tables_[depth - 1] : nullptr, depth == order_ - 1);
    unpacker.check(tables_[0].slots() > kSentenceEnd);
  }
  start_ = step(empty(), kSentenceStart).next;
}

void LanguageModel::score(Span<const WordId> block, Span<Cost> costs) const {
  requireArgument(costs.size() == block.size(), "expected room for one cost a token");
  constexpr size_t kAhead = 4;
  State state = start_;
  for (size_t position = 0; position < block.size(); ++position) {
    if (position + kAhead < block.size())
      prefetchBigram(block[position + kAhead - 1], block[position + kAhead]);
    const Step taken = step(state, block[position]);
    costs[position] = taken.cost;
    state = block[position] == kSentenceEnd ? start_ : taken.next;
  }
}

int64_t LanguageModel::sentenceCost(Span<const WordId> words) const {
  constexpr uint32_t kAbsent = NgramTable::kAbsent;
  // A word, the slot of the n-gram of the length in hand that ends with it, and its cost so far.
  struct End {
    WordId word;
    uint32_t slot;
    int64_t cost;
  };
  std::vector<End> ends(words.size() + 1);
  for (size_t at = 0; at < ends.size(); ++at) {
    const WordId given = at == 0 ? kSentenceStart : words[at - 1], word = knows(given) ? given : kUnknown;
    ends[at] = {word, word, tables_[0].cost(word)};
  }
  for (unsigned depth = 1; depth < order_; ++depth) {
    const NgramTable& table = tables_[depth];
    for (size_t at = depth; at < ends.size(); ++at) {
      if (ends[at - 1].slot != kAbsent) table.prefetch(ends[at - 1].slot, ends[at].word);
    }
    for (size_t at = ends.size(); at-- > depth;) {
      const uint32_t context = ends[at - 1].slot;
      auto& [word, slot, cost] = ends[at];
      slot = context == kAbsent ? kAbsent : table.find(context, word);
      if (slot != kAbsent) {
        cost = table.cost(slot);
      } else if (context != kAbsent) {
        cost += tables_[depth - 1].backoff(context);
      }
    }
  }
  int64_t total = 0;
  for (size_t at = 1; at < ends.size(); ++at) total += ends[at].cost;
  return total;
}

LanguageModel::State LanguageModel::shortenLong(State state) const {
  const unsigned length = lengthOf(state);
  const auto [context, word] = tables_[length - 1].ngramAt(slotOf(state));
  if (context >= tables_[length - 2].slots()) return empty();
  return step(shorten(toState(context, length - 1)), word).next;
}

}  // namespace longhand
