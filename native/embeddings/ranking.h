#pragma once

#include <memory>

#include "embeddings/trainer.h"

namespace longhand::embeddings {

// `weights` and `units` are the network to start from: see src/embeddings/ranking-network.ts.
std::unique_ptr<Trainer> rankingTrainer(const Kernels& kernels, const TrainerSetup& setup,
                                        Span<const uint32_t> aliasTable, Span<const float> weights,
                                        Span<const float> units);

}  // namespace longhand::embeddings
