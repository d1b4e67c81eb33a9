#pragma once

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
      : tables_(tables), alphabet_(alphabet), threads_(threads) {}

  std::vector<Rewrite> decode(const Batch& batch, DecodeSettings settings);
  // Appends the rewrites of one text, on the caller's thread.
  void decode(Text text, DecodeSettings settings, std::vector<Rewrite>& rewrites);

 private:
  std::unique_ptr<SentenceDecoder> borrow();
  void giveBack(std::unique_ptr<SentenceDecoder> decoder, size_t longestText);

  const Tables tables_;
  const Alphabet alphabet_;
  const unsigned threads_;
  // Decoders not in use, kept for their warm caches.
  std::mutex idleMutex_;
  std::vector<std::unique_ptr<SentenceDecoder>> idle_;
};

}  // namespace longhand
