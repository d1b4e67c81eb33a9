#pragma once

#include "embeddings/cbow-kernel.h"
#include "embeddings/kernels.h"
#include "embeddings/neighbours-kernel.h"

namespace longhand::embeddings {

template <typename Simd>
class KernelBodies {
 public:
  static constexpr Kernels table() {
    return {paddedDim, trainCbow<kWidestTile>, NeighbourScan<Simd>::kPanelWidth, NeighbourScan<Simd>::run};
  }

 private:
  // Sixteen registers, less three for the values that pass through.
  static constexpr size_t kWidestTile = 13;

  static size_t tileCount(size_t dim) { return simd::divideUp(dim, kWidestTile * Simd::kLanes); }
  static size_t tileWidth(size_t dim) { return simd::divideUp(dim, tileCount(dim) * Simd::kLanes); }
  static size_t paddedDim(size_t dim) { return tileCount(dim) * tileWidth(dim) * Simd::kLanes; }

  template <size_t Width>
  static void trainCbow(const CbowBatch& batch) {
    if constexpr (Width > 1) {
      if (tileWidth(batch.dim) < Width) return trainCbow<Width - 1>(batch);
    }
    trainCbowExamples<Simd, Width>(batch, {paddedDim(batch.dim)});
  }
};

}  // namespace longhand::embeddings
