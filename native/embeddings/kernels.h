#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>
#include <vector>

#include "embeddings/neighbour-block.h"
#include "embeddings/sigmoid.h"
#include "model/word-ids.h"
#include "simd/level.h"
#include "simd/matrix.h"
#include "simd/target.h"
#include "span.h"

// What the SIMD kernels take. kernel-bodies.h has their one body; each kernels-*.cc compiles it for a CPU.
// This header includes all that the bodies use, for the reason that simd/target.h gives.
namespace longhand::embeddings {

constexpr size_t kMaxDim = 4096;
constexpr size_t kMaxWindow = 64;
// The most outputs that one word trains: its negatives and itself, or its Huffman path.
constexpr size_t kMaxTargets = 128;

// `bits` is not 0.
inline size_t lowestBit(uint32_t bits) {
#ifdef __GNUC__
  return __builtin_ctz(bits);
#else
  return std::ilogb(static_cast<double>(bits & (0 - bits)));
#endif
}

// Predicts targets[firstTarget, endTarget) from words[from, to) without words[centre].
struct CbowExample {
  uint32_t from, centre, to;
  uint32_t firstTarget, endTarget;
};

struct CbowBatch {
  Span<const CbowExample> examples;
  // The rows of the words, and then `window` more rows for prefetching to read.
  float** words;
  float* const* targets;
  const float* labels;
  // How many of an example's first targets are unlikely to be in the cache.
  size_t coldTargets;
  size_t window;
  size_t paddedDim;
  float rate;
};

constexpr size_t kHiddenUnits = 100;
constexpr size_t kRankingBatch = 64;

// One place in the windows of a batch: each window's word vector there, and a row of weights for each unit.
struct RankingPlace {
  float* const* vectors;
  // The zero vector that stands past a sentence's ends. It is never updated.
  const float* padding;
  float* weights;
  size_t stride;
  size_t dim;
  size_t paddedDim;
  // Room for a row for each window.
  float* scratch;
};

// The hidden units at which one window's error is not zero.
struct UnitErrors {
  size_t count;
  uint32_t units[kHiddenUnits];
  float errors[kHiddenUnits];
};

using RankingSums = std::array<std::array<float, kRankingBatch>, kHiddenUnits>;
using RankingErrors = std::array<UnitErrors, kRankingBatch>;

// The kernels that are compiled for a length of row.
struct RowKernels {
  // How many floats a row must have. Those past its values are zero.
  size_t paddedDim;
  void (*trainCbow)(const CbowBatch& batch);
  void (*updatePlace)(const RankingPlace& place, const RankingErrors& errors, float vectorScale);
};

struct Kernels {
  RowKernels (*rowKernels)(size_t dim);
  void (*addPlaceToUnits)(const RankingPlace& place, RankingSums& sums);
  void (*mergeRow)(float* shared, float* local, float* start, size_t length, float reach);
  void (*scanNeighbours)(NeighbourBlock& block);
};

extern const Kernels kBaselineKernels, kNeonKernels, kAvx2Kernels, kAvx512Kernels;

inline const Kernels& kernelsFor([[maybe_unused]] simd::Level level) {
#ifdef LONGHAND_X86
  if (level == simd::Level::kAvx512) return kAvx512Kernels;
  if (level == simd::Level::kAvx2) return kAvx2Kernels;
#endif
#ifdef LONGHAND_NEON
  if (level == simd::Level::kNeon) return kNeonKernels;
#endif
  return kBaselineKernels;
}

}  // namespace longhand::embeddings
