#include "embeddings/neighbours.h"

#include <cmath>
#include <functional>
#include <limits>
#include <vector>

#include "core/error.h"
#include "core/parallel.h"

namespace longhand::embeddings {
namespace {

// A block of queries stays in the level 2 cache while every target passes by once.
constexpr size_t kBlockQueries = 256;
constexpr size_t kNormsPerTask = 4096;
constexpr float kInfinity = std::numeric_limits<float>::infinity();

float inverseNorm(const NeighbourSearch& search, WordId word) {
  double squares = 0;
  for (const double value : search.vectors.slice(word * search.dim, (word + size_t{1}) * search.dim))
    squares += value * value;
  return squares > 0 ? static_cast<float>(1 / std::sqrt(squares)) : 0;
}

simd::Matrix packPanels(const NeighbourSearch& search, Span<const WordId> queries, size_t width) {
  simd::Matrix panels(simd::divideUp(queries.size(), width), search.dim * width);
  for (size_t query = 0; query < queries.size(); ++query) {
    const float* vector = &search.vectors[queries[query] * search.dim];
    const float scale = inverseNorm(search, queries[query]);
    float* column = panels.row(query / width) + query % width;
    for (size_t d = 0; d < search.dim; ++d) column[d * width] = vector[d] * scale;
  }
  return panels;
}

void validate(const NeighbourSearch& search, size_t idCount, size_t cosineCount) {
  requireArgument(search.dim > 0 && search.dim <= kMaxDim && search.k > 0,
                  "expected a dimension and k in range");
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

void NeighbourBlock::offer(size_t query, WordId target, float cosine) const {
  if (target == queries[query]) return;
  const size_t first = query * k;
  size_t slot = first + k - 1;
  for (; slot > first && cosines[slot - 1] < cosine; --slot) {
    cosines[slot] = cosines[slot - 1];
    ids[slot] = ids[slot - 1];
  }
  cosines[slot] = cosine;
  ids[slot] = target;
  thresholds[query] = cosines[first + k - 1];
}

void findNeighbours(const Kernels& kernels, const NeighbourSearch& search, Span<WordId> ids,
                    Span<float> cosines) {
  validate(search, ids.size(), cosines.size());
  std::fill(ids.begin(), ids.end(), kUnknown);
  std::fill(cosines.begin(), cosines.end(), -kInfinity);

  std::vector<float> inverseNorms(search.targets.size());
  parallelFor(simd::divideUp(inverseNorms.size(), kNormsPerTask), search.threads, [&](size_t task, unsigned) {
    const size_t end = std::min(inverseNorms.size(), (task + 1) * kNormsPerTask);
    for (size_t i = task * kNormsPerTask; i < end; ++i)
      inverseNorms[i] = inverseNorm(search, search.targets[i]);
  });

  parallelFor(simd::divideUp(search.queries.size(), kBlockQueries), search.threads,
              [&](size_t task, unsigned) {
                const size_t first = task * kBlockQueries;
                const Span<const WordId> queries =
                    search.queries.slice(first, std::min(first + kBlockQueries, search.queries.size()));
                const simd::Matrix panels = packPanels(search, queries, kernels.panelWidth);
                // Nothing beats the threshold of the columns that pad the last panel.
                std::vector<float> thresholds(queries.size(), -kInfinity);
                thresholds.resize(panels.rows() * kernels.panelWidth, kInfinity);
                kernels.scanNeighbours({panels, queries, search.targets, inverseNorms.data(),
                                        search.vectors.data(), search.dim, search.k, &ids[first * search.k],
                                        &cosines[first * search.k], thresholds.data()});
              });
  for (float& cosine : cosines) cosine = std::clamp(cosine, -1.0f, 1.0f);
}

}  // namespace longhand::embeddings
