#pragma once

#include <string>
#include <utility>

#include "layer/claim.h"
#include "rank/ranker.h"

namespace longhand::layer {

// Finds the words by which a reading meets its context.
class Neighbours {
 public:
  Neighbours(const LayerTable& table, const Lexicon& lexicon) : table_(table), lexicon_(lexicon) {}

  Word ofEntry(uint32_t entry) const;
  // The first and last words of an option's reading.
  std::pair<Word, Word> endsOf(const Option& option);
  Word written(const Passage& passage, const Place& place);
  // The first and last words of a place that the layer leaves to the model, as that most likely reads it.
  std::pair<Word, Word> likely(const Passage& passage, const Place& place, Span<Option> options);
  Word edge(WordId id) const { return {id, table_.texts.find(kEdgeKey), kNoEntry}; }

 private:
  Word ofText(Text word);

  const LayerTable& table_;
  const Lexicon& lexicon_;
  std::u16string target_, ending_;
};

}  // namespace longhand::layer
