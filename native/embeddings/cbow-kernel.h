#pragma once

#include "embeddings/kernels.h"

namespace longhand::embeddings {

template <typename Rows>
void trainCbow(const CbowBatch& batch) {
  const Rows rows{batch.paddedDim};
  const Sigmoid& sigmoid = Sigmoid::table();
  const simd::Matrix scratch(2, rows.floats);
  float* hidden = scratch.row(0);
  float* hiddenStep = scratch.row(1);
  float* context[2 * kMaxWindow];
  float* outputs[kMaxTargets];
  float errors[kMaxTargets];

  for (const CbowExample& example : batch.examples) {
    if (&example != &batch.examples.back()) {
      const CbowExample& next = (&example)[1];
      for (uint32_t i = next.firstTarget; i < next.endTarget; ++i)
        rows.prefetch(batch.output.row(batch.targets[i] >> 1));
      for (uint32_t i = std::max(example.to, next.from); i < next.to; ++i)
        rows.prefetch(batch.input.row(batch.words[i]));
    }
    const size_t contextCount = example.to - example.from - 1;
    for (size_t i = 0; i < contextCount; ++i) {
      const size_t position = example.from + i;
      context[i] = batch.input.row(batch.words[position + (position >= example.centre)]);
    }
    const uint32_t* targets = batch.targets + example.firstTarget;
    const size_t targetCount = example.endTarget - example.firstTarget;
    for (size_t i = 0; i < targetCount; ++i) outputs[i] = batch.output.row(targets[i] >> 1);

    rows.mean(context, contextCount, hidden);
    // Every dot product comes before any update, so that their cache misses overlap.
    rows.dots(outputs, targetCount, hidden, errors);
    for (size_t i = 0; i < targetCount; ++i) {
      errors[i] = batch.rate * (static_cast<float>(targets[i] & 1) - sigmoid(errors[i]));
    }
    rows.backpropagate(outputs, targetCount, errors, hidden, hiddenStep);
    rows.addToEach(context, contextCount, 1, hiddenStep);
  }
}

}  // namespace longhand::embeddings
