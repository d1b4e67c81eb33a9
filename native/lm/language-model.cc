#include "lm/language-model.h"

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

LanguageModel::State LanguageModel::shortenLong(State state) const {
  const unsigned length = lengthOf(state);
  const auto [context, word] = tables_[length - 1].ngramAt(slotOf(state));
  if (context >= tables_[length - 2].slots()) return empty();
  return step(shorten(toState(context, length - 1)), word).next;
}

}  // namespace longhand
