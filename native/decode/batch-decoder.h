#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "decode/decoder.h"
#include "text/batch.h"

namespace longhand {

struct BatchSettings {
  // Bit k allows EditKind k.
  unsigned kinds;
  Cost minMargin;
  unsigned threads;
};

// Shares a batch among threads. Calls may overlap. The tables' and the alphabet's bytes must outlive it.
class BatchDecoder {
 public:
  BatchDecoder(const PackedTables& tables, const Alphabet& alphabet, const BatchSettings& settings)
      : tables_(tables), alphabet_(alphabet), settings_(settings) {}

  std::vector<Rewrite> decode(const Batch& batch);

 private:
  std::unique_ptr<SentenceDecoder> borrow();

  const Tables tables_;
  const Alphabet alphabet_;
  const BatchSettings settings_;
  // Decoders not in use, kept for their warm caches.
  std::mutex idleMutex_;
  std::vector<std::unique_ptr<SentenceDecoder>> idle_;
};

}  // namespace longhand
