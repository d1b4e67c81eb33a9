#pragma once

#include <cstdint>
#include <vector>

#include "lm/network/kernels.h"
#include "lm/network/shape.h"
#include "model/cost.h"
#include "model/word-ids.h"
#include "simd/matrix.h"
#include "span.h"

namespace longhand::network {

// Views of a pack, which must outlive them. Threads share one.
struct NetworkWeights {
  explicit NetworkWeights(Span<const uint8_t> bytes);

  uint16_t rowOf(WordId word) const {
    const uint16_t row = word < rowOfWord.size() ? rowOfWord[word] : uint16_t{kUnknown};
    return row < shape.rows ? row : uint16_t{kUnknown};
  }
  const int8_t* row(size_t index) const { return table.data() + index * shape.dim; }

  const Kernels& kernels;
  Shape shape;
  Span<const uint16_t> rowOfWord;
  Span<const int8_t> table, hidden, output;
  Span<const int32_t> offsets;
  Span<const uint32_t> outputScales, farScales;
};

// One thread's reader of the weights, which must outlive it. See src/lm/network/context-network.ts.
class ContextNetwork {
 public:
  explicit ContextNetwork(const NetworkWeights& weights);

  void read(Span<const WordId> words, size_t before, size_t after);
  Cost lift(WordId word) const;

 private:
  void gather(Span<const WordId> words, size_t before, size_t after);
  // Fills units_, and returns how many bits their sums were shifted by before the last halving.
  int activate();

  const NetworkWeights& weights_;
  std::vector<uint16_t> example_;
  simd::AlignedVector<uint8_t> input_, units_;
  simd::AlignedVector<int32_t> sums_;
  simd::AlignedVector<int16_t> context_;
};

}  // namespace longhand::network
