#pragma once

#include "embeddings/kernels.h"

namespace longhand::embeddings {

struct NeighbourSearch {
  Span<const float> vectors;
  size_t dim;
  Span<const WordId> queries;
  // Ascending, which is what gives a tie to the lower id.
  Span<const WordId> targets;
  size_t k;
  unsigned threads;
};

// Writes the k nearest targets of each query, best first. A short row ends in id 0 and cosine -1.
void findNeighbours(const Kernels& kernels, const NeighbourSearch& search, Span<WordId> ids,
                    Span<float> cosines);

}  // namespace longhand::embeddings
