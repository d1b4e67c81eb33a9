#pragma once

#include "embeddings/kernels.h"
#include "simd/panel-product.h"

namespace longhand::embeddings {

// sums[unit][window] += weights[unit] . vector of the window's word, for one place of a batch's windows.
template <typename Simd>
void addPlaceToUnits(const RankingPlace& place, RankingSums& sums) {
  using Product = simd::PanelProduct<simd::FloatArithmetic<Simd>>;
  static_assert(kRankingBatch % Product::kColumns == 0);
  for (size_t first = 0; first < kRankingBatch; first += Product::kColumns) {
    for (size_t column = 0; column < Product::kColumns; ++column) {
      const float* vector = place.vectors[first + column];
      for (size_t d = 0; d < place.dim; ++d) place.scratch[Product::indexOf(d, column)] = vector[d];
    }
    for (size_t unit = 0; unit < kHiddenUnits; unit += Product::kRows) {
      const float* rows[Product::kRows];
      for (size_t row = 0; row < Product::kRows; ++row)
        rows[row] = place.weights + std::min(unit + row, kHiddenUnits - 1) * place.stride;
      const Product product(rows, place.scratch, place.dim);
      LONGHAND_UNROLL for (size_t i = 0; i < Product::kVectors; ++i) {
        if (unit + Product::rowOf(i) >= kHiddenUnits) continue;
        float* sum = &sums[unit + Product::rowOf(i)][first + Product::columnOf(i)];
        Simd::store(sum, Simd::add(Simd::load(sum), product.sums[i]));
      }
    }
  }
}

// Moves one place's weights and word vectors by each window's errors.
template <typename Rows>
void updatePlace(const RankingPlace& place, const RankingErrors& errors, float vectorScale) {
  const Rows rows{place.paddedDim};
  float* weights[kHiddenUnits];
  for (size_t window = 0; window < kRankingBatch; ++window) {
    const UnitErrors& active = errors[window];
    if (active.count == 0 || place.vectors[window] == place.padding) continue;
    for (size_t i = 0; i < active.count; ++i) weights[i] = place.weights + active.units[i] * place.stride;
    rows.backpropagate(weights, active.count, active.errors, place.vectors[window], place.scratch);
    rows.addToEach(&place.vectors[window], 1, vectorScale, place.scratch);
  }
}

}  // namespace longhand::embeddings
