#pragma once

#include <cstdint>
#include <vector>

#include "errors.h"
#include "model/word-ids.h"
#include "random.h"
#include "span.h"

namespace longhand::embeddings {

// Draws words in constant time from the alias table that src/embeddings/sampling.ts builds.
class WordSampler {
 public:
  WordSampler(Span<const uint32_t> table, size_t words) : table_(table.begin(), table.end()) {
    requireArgument(words > 0 && table.size() == 2 * words, "expected an alias for each word");
    for (size_t word = 0; word < words; ++word)
      requireArgument(table[2 * word + 1] < words, "expected aliases in the vocabulary");
  }

  WordId draw(Random& random) const {
    // The product's high half picks a slot, and its low half picks between the slot's two words.
    const uint64_t product = random.next() * uint64_t{table_.size() / 2};
    const auto slot = static_cast<WordId>(product >> 32);
    // A mask, since a branch could not be predicted.
    const WordId alias = table_[2 * slot + 1];
    const WordId isOwn = 0 - WordId{static_cast<uint32_t>(product) < table_[2 * slot]};
    return alias ^ ((alias ^ slot) & isOwn);
  }

 private:
  std::vector<uint32_t> table_;
};

}  // namespace longhand::embeddings
