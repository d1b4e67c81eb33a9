#pragma once

#include "embeddings/byte-screen.h"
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

// The screen of bytes is the faster, but only where few targets come close to a query's best. So the finer
// estimates go first, and take over for a while whenever the screen gives up. `Pairs` is void if there is
// none.
template <typename Simd, typename Estimates, typename Pairs>
void scanNeighbours(NeighbourBlock& block) {
  constexpr size_t kFirstTargetsPerNeighbour = 160;
  const size_t count = block.targetCount();
  Contenders<Simd> contenders(block);
  if constexpr (std::is_void_v<Pairs>) {
    NeighbourKernel<Simd, Estimates>::scan(contenders, 0, count);
  } else {
    for (size_t done = 0; done < count;) {
      const size_t end = std::min(count, std::max(kFirstTargetsPerNeighbour * block.k(), 2 * done));
      NeighbourKernel<Simd, Estimates>::scan(contenders, done, end);
      done = end < count ? ByteScreen<Simd, Pairs>::scan(contenders, end) : end;
    }
  }
  contenders.offerWaiting();
}

template <typename Simd, typename Estimates = simd::FloatArithmetic<Simd>, typename Pairs = void>
constexpr Kernels kKernelsOf{rowKernels<Simd>, addPlaceToUnits<Simd>, mergeRow<Simd>,
                             scanNeighbours<Simd, Estimates, Pairs>};

}  // namespace longhand::embeddings
