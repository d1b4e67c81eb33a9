#pragma once

#include <array>

#include "embeddings/kernels.h"

namespace longhand::embeddings {

// src/embeddings/ranking-network.ts has the formulas and the layout of the parameters.
class RankingNetwork {
 public:
  struct Parameters {
    const simd::Matrix& vectors;
    const simd::Matrix& weights;
    // Two rows: the hidden units' biases, and their output weights.
    const simd::Matrix& units;
  };

  RankingNetwork(const Kernels& kernels, Parameters parameters, size_t dim);

  // One step on up to kRankingBatch windows. Each is its words and then the false centre word.
  void train(Span<const WordId> windows, float rate);

 private:
  enum Part { kContext, kTrueCentre, kFalseCentre, kParts };

  Part partOf(size_t place) const;
  RankingPlace gather(Span<const WordId> windows, size_t place);
  void findErrors(size_t windows, float rate);

  const Kernels& kernels_;
  const RowKernels rowKernels_;
  const Parameters parameters_;
  const size_t dim_;
  const size_t length_;
  simd::Matrix scratch_;
  std::array<float*, kRankingBatch> vectors_{};
  alignas(64) std::array<RankingSums, kParts> sums_{};
  std::array<RankingErrors, kParts> errors_{};
};

}  // namespace longhand::embeddings
