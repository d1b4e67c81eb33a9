#include "layer/table.h"

namespace longhand::layer {

LayerTable::LayerTable(Unpacker arrays, const Lexicon& lexicon)
    : values(arrays.next<int32_t>()), texts(arrays.next<uint8_t>()) {
  entries_ = arrays.next<int32_t>();
  senses_ = arrays.next<int32_t>();
  followers_ = arrays.next<uint32_t>();
  pairCosts_ = arrays.next<Cost>();
  topicCosts_ = arrays.next<Cost>();
  trie = openUnlessEmpty<WordTrie>(arrays.next<uint8_t>());
  if (trie) channel.emplace(arrays.next<uint8_t>());
  arrays.check(isSound(lexicon));
}

bool LayerTable::isSound(const Lexicon& lexicon) const {
  const auto isBelow = [](int64_t value, size_t end) { return static_cast<uint64_t>(value) < end; };
  const uint32_t size = texts.size();
  if (values.size() != kLayerValues || !isBelow(values[LayerValue::Topics], kMaxTopics + 1)) return false;
  if (entries_.size() != (size_t{size} + 1) * kEntryFields || pairCosts_.size() != followers_.size())
    return false;
  const auto isRun = [&](uint32_t entry, int first, size_t end, size_t longest) {
    const int64_t from = field(entry, first), to = field(entry + 1, first);
    return from >= 0 && isBelow(to - from, longest + 1) && isBelow(to, end + 1);
  };
  for (uint32_t entry = 0; entry < size; ++entry) {
    const int64_t topics = field(entry, EntryField::Topics);
    if (!isBelow(field(entry, EntryField::Id), lexicon.size()) ||
        !isBelow(field(entry, EntryField::First), size) || !isBelow(field(entry, EntryField::Last), size) ||
        !isBelow(field(entry, EntryField::Ending), size) || topics < 0 ||
        !isBelow(topics + values[LayerValue::Topics], topicCosts_.size() + 1) ||
        !isRun(entry, EntryField::FirstSense, senses_.size() / kSenseFields, kMaxSenses) ||
        !isRun(entry, EntryField::FirstPair, followers_.size(), size))
      return false;
  }
  for (size_t index = 0; index < senses_.size() / kSenseFields; ++index) {
    if (!isBelow(sense(index, SenseField::Entry), size) ||
        !isBelow(sense(index, SenseField::Kind), kEditKinds))
      return false;
  }
  return true;
}

}  // namespace longhand::layer
