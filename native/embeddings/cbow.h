#pragma once

#include <memory>

#include "embeddings/trainer.h"

namespace longhand::embeddings {

std::unique_ptr<Trainer> negativeSamplingTrainer(const Kernels& kernels, const TrainerSetup& setup,
                                                 Span<const uint32_t> aliasTable, size_t negatives);

// The path of word w is steps[offsets[w], offsets[w + 1]): see src/embeddings/huffman.ts.
std::unique_ptr<Trainer> hierarchicalSoftmaxTrainer(const Kernels& kernels, const TrainerSetup& setup,
                                                    Span<const uint32_t> offsets, Span<const uint32_t> steps);

}  // namespace longhand::embeddings
