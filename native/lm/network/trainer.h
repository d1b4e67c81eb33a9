#pragma once

#include <cstdint>

#include "lm/network/gradients.h"
#include "lm/network/kernels.h"
#include "lm/network/shape.h"
#include "span.h"

namespace longhand::network {

// See Round in src/lm/network/trainer.ts.
struct Round {
  Shape shape;
  TrainedWeights weights, squares;
  Span<const uint16_t> examples;
  size_t batchSize;
  Span<const float> schedule;
  unsigned threads;
};

constexpr size_t kMaxBatchSize = 4096;

// Threads take a batch each, and update the shared weights without locks.
void trainRound(const Kernels& kernels, const Round& round);

}  // namespace longhand::network
