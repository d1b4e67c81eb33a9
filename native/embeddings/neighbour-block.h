#pragma once

#include <cstddef>

#include "model/word-ids.h"
#include "span.h"

namespace longhand::embeddings {

// The best k targets so far of each of some queries, by cosines worked out in double precision.
class NeighbourBlock {
 public:
  struct Row {
    const float* values;
    double inverseNorm;
    WordId word;
  };

  // What an empty place among the results holds: less than any cosine.
  static constexpr float kNoCosine = -1.5f;

  // `ids` and `cosines` have k places for each query.
  NeighbourBlock(Span<const Row> queries, Span<const Row> targets, size_t dim, size_t k, WordId* ids,
                 float* cosines);

  size_t dim() const { return dim_; }
  size_t k() const { return k_; }
  size_t queryCount() const { return queries_.size(); }
  size_t targetCount() const { return targets_.size(); }
  const Row& query(size_t index) const { return queries_[index]; }
  const Row& target(size_t index) const { return targets_[index]; }

  // Keeps the target if it beats the query's k-th best. Of two that tie, the first offered wins.
  void offer(size_t query, size_t target, double dot);

 private:
  Span<const Row> queries_;
  Span<const Row> targets_;
  size_t dim_;
  size_t k_;
  WordId* ids_;
  float* cosines_;
};

}  // namespace longhand::embeddings
