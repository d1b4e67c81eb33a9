#pragma once

#include "embeddings/kernels.h"

namespace longhand::embeddings {

template <typename Rows>
void trainCbow(const CbowBatch& batch) {
  constexpr ptrdiff_t kLookAhead = 4;
  const Rows rows{batch.paddedDim};
  const Sigmoid& sigmoid = Sigmoid::table();
  const simd::Matrix scratch(2, batch.paddedDim);
  float* hidden = scratch.row(0);
  float* hiddenStep = scratch.row(1);
  float errors[kMaxTargets];

  for (const CbowExample& example : batch.examples) {
    if (batch.examples.end() - &example > kLookAhead) {
      const CbowExample& ahead = (&example)[kLookAhead];
      const size_t coldEnd = std::min<size_t>(ahead.firstTarget + batch.coldTargets, ahead.endTarget);
      for (size_t i = ahead.firstTarget; i < coldEnd; ++i) rows.prefetch(batch.targets[i]);
      rows.prefetch(batch.words[ahead.centre + batch.window]);
    }
    // While the first word stands in the centre's place, the context is one run.
    float** context = batch.words + example.from + 1;
    const size_t contextCount = example.to - example.from - 1;
    float* const centre = std::exchange(batch.words[example.centre], batch.words[example.from]);
    float* const* targets = batch.targets + example.firstTarget;
    const float* labels = batch.labels + example.firstTarget;
    const size_t targetCount = example.endTarget - example.firstTarget;

    rows.mean(context, contextCount, hidden);
    // Every dot product comes before any update, so that their cache misses overlap.
    rows.dots(targets, targetCount, hidden, errors);
    for (size_t i = 0; i < targetCount; ++i) errors[i] = batch.rate * (labels[i] - sigmoid(errors[i]));
    rows.backpropagate(targets, targetCount, errors, hidden, hiddenStep);
    rows.addToEach(context, contextCount, 1, hiddenStep);
    batch.words[example.centre] = centre;
  }
}

}  // namespace longhand::embeddings
