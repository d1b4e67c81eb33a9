#pragma once

#include "embeddings/cbow-kernel.h"
#include "embeddings/kernels.h"
#include "embeddings/neighbours-kernel.h"
#include "embeddings/ranking-kernel.h"
#include "embeddings/replica-kernel.h"
#include "simd/tiled-rows.h"

namespace longhand::embeddings {

// Sixteen registers, less three for the values that pass through.
constexpr size_t kWidestTile = 13;

// The row kernels for the narrowest tile that covers `dim` values in as few tiles as the widest does.
template <typename Simd, size_t Width = kWidestTile>
RowKernels rowKernels(size_t dim) {
  using Rows = simd::TiledRows<Simd, Width>;
  const size_t tiles = simd::divideUp(dim, kWidestTile * Simd::kLanes);
  if constexpr (Width > 1) {
    if (tiles * (Width - 1) * Simd::kLanes >= dim) return rowKernels<Simd, Width - 1>(dim);
  }
  return {tiles * Rows::kTileFloats, trainCbow<Rows>, updatePlace<Rows>};
}

template <typename Simd, typename Estimates = simd::FloatArithmetic<Simd>>
constexpr Kernels kKernelsOf{rowKernels<Simd>, addPlaceToUnits<Simd>, mergeRow<Simd>,
                             NeighbourKernel<Estimates>::scan};

}  // namespace longhand::embeddings
