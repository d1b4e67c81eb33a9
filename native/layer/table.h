#pragma once

#include <algorithm>
#include <optional>

#include "candidates/tables.h"
#include "layer/shared.h"

namespace longhand::layer {

// What a normalizer is told at load. src/layer/table.ts has the layout. The bytes must outlive it, and
// threads share one. Every entry that it gives is valid.
class LayerTable {
 public:
  LayerTable(Span<const uint8_t> bytes, const Lexicon& lexicon) : LayerTable({bytes, "layer"}, lexicon) {}

  bool isPack() const { return values[LayerValue::Topics] > 0; }
  bool hasForms() const { return !senses_.empty(); }

  int32_t field(uint32_t entry, int field) const { return entries_[size_t{entry} * kEntryFields + field]; }
  bool has(uint32_t entry, int flag) const { return field(entry, EntryField::Flags) & flag; }
  bool isForm(uint32_t entry) const {
    return field(entry, EntryField::FirstSense) < field(entry + 1, EntryField::FirstSense);
  }
  int32_t sense(size_t index, int field) const { return senses_[index * kSenseFields + field]; }
  Cost topicCost(uint32_t entry, size_t topic) const {
    return topicCosts_[field(entry, EntryField::Topics) + topic];
  }

  // -ln(how much likelier than by chance the phrasing itself makes `second` after `first`), or kNever.
  Cost pairCost(uint32_t first, uint32_t second) const {
    const uint32_t* end = followers_.data() + field(first + 1, EntryField::FirstPair);
    const uint32_t* at =
        std::lower_bound(followers_.data() + field(first, EntryField::FirstPair), end, second);
    return at != end && *at == second ? pairCosts_[at - followers_.data()] : kNever;
  }

  const Span<const int32_t> values;
  // Spells and finds the entries.
  const Lexicon texts;
  // The words that typos are mended to, and the channel to search them by.
  std::optional<WordTrie> trie;
  std::optional<Channel> channel;

 private:
  LayerTable(Unpacker arrays, const Lexicon& lexicon);
  bool isSound(const Lexicon& lexicon) const;

  Span<const int32_t> entries_, senses_;
  Span<const uint32_t> followers_;
  Span<const Cost> pairCosts_, topicCosts_;
};

}  // namespace longhand::layer
