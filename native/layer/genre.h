#pragma once

#include <array>

#include "candidates/reading.h"
#include "layer/table.h"
#include "model/log-sum.h"

namespace longhand::layer {

// What kind of line a pack is reading: how terse it is, and which of the pack's topics it is about.
class Genre {
 public:
  Genre(const LayerTable& table, const Lexicon& lexicon)
      : table_(table), lexicon_(lexicon), topics_(table.values[LayerValue::Topics]) {}

  void start() {
    terseness_ = kTersePrior;
    std::fill(topics_.begin(), topics_.end(), 0);
  }

  // Takes a word as it was written. One that the phrasing lacks speaks against a note if it is common.
  void hearStyle(WordId id, uint32_t entry) {
    if (entry != kNoEntry) {
      terseness_ += table_.field(entry, EntryField::Terseness);
    } else {
      const int64_t expected = int64_t{table_.values[LayerValue::Words]} - rarityOf(lexicon_, id);
      terseness_ -= std::min<int64_t>(kPlainestWord, addLogs(0, expected));
    }
  }

  // Takes a word or reading that is not in doubt.
  void hearTopic(uint32_t entry) {
    for (size_t topic = 0; topic < topics_.size(); ++topic) topics_[topic] += table_.topicCost(entry, topic);
  }

  // The log-odds that the line is a note, by all its words but this one.
  int64_t terseWithout(uint32_t entry) const {
    return std::clamp<int64_t>(terseness_ - table_.field(entry, EntryField::Terseness), -kMostProse,
                               kMostTerse);
  }

  // -ln(how much likelier the line's topics make an entry).
  int64_t topicCost(uint32_t entry) const {
    if (topics_.empty()) return 0;
    const int64_t least = *std::min_element(topics_.begin(), topics_.end());
    int64_t all = kNever, joint = kNever;
    for (size_t topic = 0; topic < topics_.size(); ++topic) {
      all = either(all, topics_[topic] - least);
      joint = either(joint, topics_[topic] - least + table_.topicCost(entry, topic));
    }
    return joint - all;
  }

 private:
  const LayerTable& table_;
  const Lexicon& lexicon_;
  int64_t terseness_ = kTersePrior;
  // The cost of each topic.
  std::vector<int64_t> topics_;
};

}  // namespace longhand::layer
