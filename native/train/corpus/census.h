#pragma once

#include <string>
#include <vector>

#include "model/word-ids.h"
#include "text/batch.h"
#include "text/tokenizer.h"

namespace longhand {

// Numbers the words of a corpus as they come, and counts how each is used. src/train/corpus/census.ts has the
// rules.
class Census {
 public:
  // The fields are in the order of Tally in the reference.
  struct Usage {
    double noisy, clean, cased, capitalised, shouted, listed;
  };

  // `fixed` are numbered first, in order, and `listed` next. The alphabet's tables must outlive the census.
  Census(const Alphabet& alphabet, const Batch& fixed, const Batch& listed, size_t maxTypes);

  // The batch's sentences as ids, without those that have no word or seem to be in another language.
  std::vector<WordId> read(const Batch& batch, bool clean);

  const std::vector<Usage>& usage() const { return usage_; }
  Text word(WordId id) const { return {text_.data() + textStart_[id], textStart_[id + 1] - textStart_[id]}; }

 private:
  struct Slot {
    // A short word's own letters, so that finding it reads nothing else. Else 0.
    uint64_t letters;
    uint32_t hash;
    WordId id;
  };

  static Slot slotFor(Text key);
  WordId idOf(Text key, const Slot& sought);
  WordId idOf(Text key) { return idOf(key, slotFor(key)); }
  void grow();
  void countCase(const std::vector<Token>& tokens, const WordId* ids, size_t words);

  const Alphabet alphabet_;
  Tokenizer tokenizer_;
  const bool hasList_;
  const size_t maxTypes_;
  std::vector<Slot> slots_;
  std::vector<Slot> sought_;
  unsigned shift_;
  std::u16string text_;
  std::vector<uint32_t> textStart_{0};
  std::vector<Usage> usage_;
};

}  // namespace longhand
