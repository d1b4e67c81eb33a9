#pragma once

#include "model/hash-filter.h"
#include "model/hearsay.h"
#include "model/shared.h"
#include "model/word-ids.h"
#include "simd/target.h"
#include "span.h"
#include "text/token.h"

namespace longhand {

// The vocabulary and its arcs, read where they lie: the bytes must outlive it. Every id that it gives is
// valid.
class Lexicon {
 public:
  explicit Lexicon(Span<const uint8_t> bytes);

  uint32_t size() const { return static_cast<uint32_t>(textStart_.size() - 1); }

  WordId find(Text text) const { return findFrom(firstSlot(text), text); }

  // A search in three steps. Each starts the loads of the next, so that those of many words can overlap.
  uint32_t firstSlot(Text text) const {
    const uint32_t slot = hashWord(text) % static_cast<uint32_t>(slots_.size());
    LONGHAND_PREFETCH(&slots_[slot]);
    return slot;
  }
  void prefetchEntry(uint32_t slot) const {
    const WordId id = slots_[slot];
    LONGHAND_PREFETCH(text_.data() + textStart_[id]);
    LONGHAND_PREFETCH(&facts_[size_t{id} * kFacts]);
    LONGHAND_PREFETCH(&arcStart_[id]);
  }
  WordId findFrom(uint32_t slot, Text text) const {
    const auto slots = static_cast<uint32_t>(slots_.size());
    for (uint32_t probe = 0; probe < kMaxProbes; ++probe, slot = slot + 1 == slots ? 0 : slot + 1) {
      const WordId id = slots_[slot];
      if (id == kUnknown || word(id) == text) return id;
    }
    return kUnknown;
  }

  // Nearly all searches for these fail, and by its hash most can do so at once: the phrases that have arcs,
  // with their starts, and the words that may be proposed.
  const HashFilter& sourcePhrases() const { return phraseHashes_; }
  const HashFilter& targetWords() const { return targetHashes_; }

  const Hearsay& hearsay() const { return hearsay_; }

  bool isPhrase(WordId id) const { return isPhrase_[id]; }
  Text word(WordId id) const { return {text_.data() + textStart_[id], textStart_[id + 1] - textStart_[id]}; }
  int fact(WordId id, int index) const { return facts_[size_t{id} * kFacts + index]; }

  // A word's arcs run up to the next word's first.
  uint32_t firstArc(WordId id) const { return arcStart_[id]; }
  WordId target(uint32_t arc) const { return targets_[arc]; }
  const int8_t* evidenceOf(uint32_t arc) const { return &evidence_[size_t{arc} * kEvidence]; }
  int evidence(uint32_t arc, int index) const { return evidenceOf(arc)[index]; }

 private:
  void fillFilters();

  HashFilter phraseHashes_, targetHashes_;
  std::vector<bool> isPhrase_;

  Span<const uint32_t> textStart_;
  Span<const char16_t> text_;
  Span<const WordId> slots_;
  Span<const int8_t> facts_;
  Span<const uint32_t> arcStart_;
  Span<const WordId> targets_;
  Span<const int8_t> evidence_;
  Hearsay hearsay_;
};

}  // namespace longhand
