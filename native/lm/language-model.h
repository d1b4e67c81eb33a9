#pragma once

#include <array>
#include <cstdint>

#include "lm/ngram-table.h"
#include "model/cost.h"
#include "model/word-ids.h"
#include "span.h"

namespace longhand {

constexpr unsigned kMaxOrder = 5;

// Scores words with a packed model, in place: the bytes must outlive it. Threads may share one.
class LanguageModel {
 public:
  // The longest end of the history that can still change a cost: its slot and its length.
  // Only states that this model gave may be passed back to it.
  using State = uint32_t;

  struct Step {
    Cost cost;
    State next;
  };

  explicit LanguageModel(Span<const uint8_t> bytes);

  unsigned order() const { return order_; }
  // The state after <s>.
  State start() const { return start_; }
  // The state with no context.
  static constexpr State empty() { return 0; }

  // Whether the word has a probability of its own. All others score as <unk>.
  bool knows(WordId word) const {
    return word != kUnknown && word < tables_[0].slots() && tables_[0].key(word) != 0;
  }

  // How much less `second` costs after `first` than with no context.
  int64_t pairLift(WordId first, WordId second) const {
    if (order_ < 2) return 0;
    if (!knows(first)) first = kUnknown;
    if (!knows(second)) second = kUnknown;
    const uint32_t slot = tables_[1].find(first, second);
    return slot == NgramTable::kAbsent ? -int64_t{tables_[0].backoff(first)}
                                       : int64_t{tables_[0].cost(second)} - tables_[1].cost(slot);
  }

  Step step(State state, WordId word) const {
    if (!knows(word)) word = kUnknown;
    uint32_t cost = 0;  // Unsigned, so that a damaged model's sums wrap.
    bool scored = false;
    // The longest n-gram found gives the cost; the longest that is a context gives the next state.
    for (; state != empty(); state = shorten(state)) {
      const unsigned length = lengthOf(state);
      const NgramTable& table = tables_[length];
      const uint32_t slot = table.find(slotOf(state), word);
      if (slot == NgramTable::kAbsent) {
        if (!scored) cost += tables_[length - 1].backoff(slotOf(state));
        continue;
      }
      if (!scored) cost += table.cost(slot);
      scored = true;
      if (table.isContext(slot)) return {static_cast<Cost>(cost), toState(slot, length + 1)};
    }
    if (!scored) cost += tables_[0].cost(word);
    return {static_cast<Cost>(cost), tables_[0].isContext(word) ? toState(word, 1) : empty()};
  }

  // A step mostly waits for memory. These start its loads early, so that the waits of several overlap:
  // the longest n-gram that it will look for, and the bigram, for which the state need not be known yet.
  void prefetch(State state, WordId word) const {
    if (lengthOf(state) > 1) tables_[lengthOf(state)].prefetch(slotOf(state), word);
  }
  void prefetchBigram(WordId first, WordId second) const {
    if (order_ > 1 && first < tables_[0].slots()) tables_[1].prefetch(first, second);
  }

  // The state after two words and no earlier context, or none if a third word's cost cannot depend on both.
  State afterBigram(WordId first, WordId second) const {
    if (order_ < 3 || first >= tables_[0].slots()) return empty();
    const uint32_t slot = tables_[1].find(first, second);
    return slot != NgramTable::kAbsent && tables_[1].isContext(slot) ? toState(slot, 2) : empty();
  }

  // The cost of a sentence, whose last word is </s>. It finds all the n-grams of one length before any longer
  // one, so its waits for memory overlap, where those of steps could not.
  int64_t sentenceCost(Span<const WordId> words) const;

  // Writes the cost of each token of a block of sentences.
  void score(Span<const WordId> block, Span<Cost> costs) const;

 private:
  static constexpr unsigned kLengthBits = 3;
  static State toState(uint32_t slot, unsigned length) { return slot << kLengthBits | length; }
  static uint32_t slotOf(State state) { return state >> kLengthBits; }
  static unsigned lengthOf(State state) { return state & ((1u << kLengthBits) - 1); }

  // The state that `state` backs off to. The slots recovered from a key are checked, as a file may lie.
  State shorten(State state) const {
    if (lengthOf(state) == 1) return empty();
    if (lengthOf(state) > 2) return shortenLong(state);
    const WordId word = tables_[1].ngramAt(slotOf(state)).word;
    return word < tables_[0].slots() ? toState(word, 1) : empty();
  }
  State shortenLong(State state) const;

  std::array<NgramTable, kMaxOrder> tables_;
  unsigned order_;
  State start_;
};

}  // namespace longhand
