#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "decode/decoder.h"
#include "text/batch.h"

namespace longhand {

// Shares a batch among threads. Calls may overlap. The tables' and the alphabet's bytes must outlive it.
class BatchDecoder {
 public:
  BatchDecoder(const PackedTables& tables, const Alphabet& alphabet, unsigned threads)
      : packed_(tables), tables_(tables), alphabet_(alphabet), threads_(threads) {}

  const Lexicon& lexicon() const { return tables_.lexicon; }

  std::vector<Rewrite> decode(const Batch& batch, DecodeSettings settings);
  // Appends the rewrites of one text, on the caller's thread.
  void decode(Text text, DecodeSettings settings, std::vector<Rewrite>& rewrites);
  // kRowFields numbers for each option that the trees would be asked about.
  std::vector<int32_t> describe(const Batch& batch);

 private:
  // Joins in order what work(decoder, text, index, items) appends for each text.
  template <typename Item, typename Work>
  std::vector<Item> gather(const Batch& batch, Work work);
  void countTexts(size_t texts);
  std::unique_ptr<PassageDecoder> borrow();
  void giveBack(std::unique_ptr<PassageDecoder> decoder, size_t longestText);

  const PackedTables packed_;
  const DecoderTables tables_;
  const Alphabet alphabet_;
  const unsigned threads_;
  std::atomic<uint64_t> texts_ = 0;
  // Decoders not in use, kept for their warm caches.
  std::mutex idleMutex_;
  std::vector<std::unique_ptr<PassageDecoder>> idle_;
};

}  // namespace longhand
