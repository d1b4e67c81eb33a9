#include "embeddings/neighbours.h"

#include <cmath>
#include <functional>
#include <vector>

#include "errors.h"
#include "parallel.h"

namespace longhand::embeddings {
namespace {

// A block of queries stays in the level 2 cache while every target passes by once.
constexpr size_t kMostBlockQueries = 1024;
constexpr size_t kRowsPerTask = 4096;

std::vector<NeighbourBlock::Row> measureRows(const NeighbourSearch& search, Span<const WordId> words) {
  std::vector<NeighbourBlock::Row> rows(words.size());
  parallelFor(simd::divideUp(rows.size(), kRowsPerTask), search.threads, [&](size_t task, unsigned) {
    for (size_t i = task * kRowsPerTask; i < std::min(rows.size(), (task + 1) * kRowsPerTask); ++i) {
      const float* values = &search.vectors[words[i] * search.dim];
      double squares = 0;
      for (size_t d = 0; d < search.dim; ++d) squares += double{values[d]} * values[d];
      requireArgument(std::isfinite(squares), "expected vectors without NaN or infinity");
      rows[i] = {values, squares > 0 ? 1 / std::sqrt(squares) : 0, words[i]};
    }
  });
  return rows;
}

void validate(const NeighbourSearch& search, size_t idCount, size_t cosineCount) {
  requireArgument(search.dim > 0 && search.dim <= kMaxDim && search.k > 0 && search.threads > 0,
                  "expected a dimension, k and threads in range");
  requireArgument(idCount == search.queries.size() * search.k && cosineCount == idCount,
                  "expected room for k results a query");
  const size_t rows = search.vectors.size() / search.dim;
  for (const Span<const WordId> words : {search.queries, search.targets}) {
    for (const WordId word : words) requireArgument(word < rows, "expected ids of words that have vectors");
  }
  const Span<const WordId> targets = search.targets;
  requireArgument(std::adjacent_find(targets.begin(), targets.end(), std::greater_equal<>()) == targets.end(),
                  "expected ascending targets");
}

}  // namespace

void findNeighbours(const Kernels& kernels, const NeighbourSearch& search, Span<WordId> ids,
                    Span<float> cosines) {
  validate(search, ids.size(), cosines.size());
  if (search.queries.empty()) return;
  const std::vector<NeighbourBlock::Row> queries = measureRows(search, search.queries);
  const std::vector<NeighbourBlock::Row> targets = measureRows(search, search.targets);
  const size_t blocks = simd::roundUp(simd::divideUp(queries.size(), kMostBlockQueries), search.threads);
  const size_t blockSize = simd::divideUp(queries.size(), blocks);
  parallelFor(simd::divideUp(queries.size(), blockSize), search.threads, [&](size_t task, unsigned) {
    const size_t first = task * blockSize;
    NeighbourBlock block({&queries[first], std::min(blockSize, queries.size() - first)}, targets, search.dim,
                         search.k, &ids[first * search.k], &cosines[first * search.k]);
    kernels.scanNeighbours(block);
  });
  for (float& cosine : cosines) cosine = std::clamp(cosine, -1.0f, 1.0f);
}

}  // namespace longhand::embeddings
