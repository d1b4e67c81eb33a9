#include "embeddings/ranking.h"

#include "embeddings/ranking-network.h"
#include "embeddings/replica.h"
#include "embeddings/sampling.h"

namespace longhand::embeddings {
namespace {

// Threads share the word vectors. Each trains its own copy of the layers.
class RankingTrainer : public Trainer {
 public:
  RankingTrainer(const Kernels& kernels, const TrainerSetup& setup, Span<const uint32_t> aliasTable,
                 Span<const float> weights, Span<const float> units)
      : Trainer(kernels, setup),
        sampler_(aliasTable, vectors_.rows()),
        weights_((2 * window_ + 1) * kHiddenUnits, vectors_.stride()),
        units_(2, kHiddenUnits),
        workspaces_(threads_) {
    weights_.assign(weights, dim_);
    units_.assign(units, kHiddenUnits);
  }

 private:
  struct Workspace {
    explicit Workspace(RankingTrainer& trainer)
        : weights(trainer.kernels_, trainer.weights_, Replica::firstRows(trainer.weights_.rows()),
                  trainer.mutex_),
          units(trainer.kernels_, trainer.units_, Replica::firstRows(trainer.units_.rows()), trainer.mutex_),
          network(trainer.kernels_, {trainer.vectors_, weights.local(), units.local()}, trainer.dim_) {}

    Replica weights;
    Replica units;
    RankingNetwork network;
  };

  void trainChunk(const Chunk& chunk, Random& random, unsigned thread) override {
    if (!workspaces_[thread]) workspaces_[thread] = std::make_unique<Workspace>(*this);
    Workspace& workspace = *workspaces_[thread];
    const std::vector<WordId> windows = drawWindows(chunk, random);
    const size_t batchSize = kRankingBatch * (2 * window_ + 2);
    for (size_t first = 0; first < windows.size(); first += batchSize) {
      workspace.network.train({&windows[first], std::min(batchSize, windows.size() - first)}, chunk.rate);
    }
    workspace.weights.merge(threads_);
    workspace.units.merge(threads_);
  }

  std::vector<WordId> drawWindows(const Chunk& chunk, Random& random) const {
    std::vector<WordId> windows;
    for (const auto [start, end] : chunk.sentences) {
      for (size_t centre = start; centre < end; ++centre) {
        const WordId falseCentre = sampler_.draw(random);
        if (falseCentre == chunk.words[centre]) continue;
        for (size_t at = centre; at <= centre + 2 * window_; ++at) {
          windows.push_back(at >= start + window_ && at < end + window_ ? chunk.words[at - window_]
                                                                        : kUnknown);
        }
        windows.push_back(falseCentre);
      }
    }
    return windows;
  }

  const WordSampler sampler_;
  simd::Matrix weights_;
  simd::Matrix units_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Workspace>> workspaces_;
};

}  // namespace

std::unique_ptr<Trainer> rankingTrainer(const Kernels& kernels, const TrainerSetup& setup,
                                        Span<const uint32_t> aliasTable, Span<const float> weights,
                                        Span<const float> units) {
  return std::make_unique<RankingTrainer>(kernels, setup, aliasTable, weights, units);
}

}  // namespace longhand::embeddings
