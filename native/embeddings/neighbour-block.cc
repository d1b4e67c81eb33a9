#include "embeddings/neighbour-block.h"

#include <algorithm>

namespace longhand::embeddings {

NeighbourBlock::NeighbourBlock(Span<const Row> queries, Span<const Row> targets, size_t dim, size_t k,
                               WordId* ids, float* cosines)
    : queries_(queries), targets_(targets), dim_(dim), k_(k), ids_(ids), cosines_(cosines) {
  std::fill_n(ids, queries.size() * k, kUnknown);
  std::fill_n(cosines, queries.size() * k, kNoCosine);
}

void NeighbourBlock::offer(size_t query, size_t target, double dot) {
  const Row& from = queries_[query];
  const Row& to = targets_[target];
  const auto cosine = static_cast<float>(dot * from.inverseNorm * to.inverseNorm);
  const size_t first = query * k_;
  const size_t last = first + k_ - 1;
  if (cosine > cosines_[last] && to.word != from.word) {
    size_t slot = last;
    for (; slot > first && cosines_[slot - 1] < cosine; --slot) {
      cosines_[slot] = cosines_[slot - 1];
      ids_[slot] = ids_[slot - 1];
    }
    cosines_[slot] = cosine;
    ids_[slot] = to.word;
  }
}

}  // namespace longhand::embeddings
