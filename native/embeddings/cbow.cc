#include "embeddings/cbow.h"

#include <utility>

#include "core/error.h"
#include "embeddings/sampling.h"

namespace longhand::embeddings {
namespace {

// Each loss writes a word's targets (see CbowBatch), and returns how many they are.
class NegativeSampling {
 public:
  NegativeSampling(Span<const uint32_t> aliasTable, size_t negatives, size_t words)
      : sampler_(aliasTable, words), negatives_(negatives) {
    requireArgument(negatives < kMaxTargets, "expected a number of negatives in range");
  }

  size_t writeTargets(WordId word, Random& random, uint32_t* targets) const {
    size_t count = 0;
    targets[count++] = 2 * word + 1;
    for (size_t i = 0; i < negatives_; ++i) {
      const WordId negative = sampler_.draw(random);
      targets[count] = 2 * negative;
      count += negative != word;
    }
    return count;
  }

 private:
  WordSampler sampler_;
  size_t negatives_;
};

class HierarchicalSoftmax {
 public:
  HierarchicalSoftmax(Span<const uint32_t> offsets, Span<const uint32_t> steps, size_t words)
      : offsets_(offsets.begin(), offsets.end()), steps_(steps.begin(), steps.end()) {
    bool valid = offsets.size() == words + 1 && offsets.back() == steps.size();
    for (size_t word = 0; valid && word < words; ++word) {
      valid = offsets[word] <= offsets[word + 1] && offsets[word + 1] - offsets[word] <= kMaxTargets;
    }
    for (const uint32_t step : steps) valid = valid && step / 2 < words;
    requireArgument(valid, "expected a Huffman path for each word");
  }

  size_t writeTargets(WordId word, Random&, uint32_t* targets) const {
    const size_t count = offsets_[word + 1] - offsets_[word];
    std::copy_n(steps_.data() + offsets_[word], count, targets);
    return count;
  }

 private:
  std::vector<uint32_t> offsets_;
  std::vector<uint32_t> steps_;
};

// A whole chunk's random draws are made first, so that the kernel can prefetch the rows that they pick.
template <typename Loss>
class CbowTrainer : public Trainer {
 public:
  CbowTrainer(const Kernels& kernels, const TrainerSetup& setup, Loss loss)
      : Trainer(kernels, setup),
        loss_(std::move(loss)),
        output_(vectors_.rows(), vectors_.stride()),
        workspaces_(threads_) {}

 private:
  struct alignas(64) Workspace {
    std::vector<CbowExample> examples;
    std::vector<uint32_t> targets;
  };

  void trainChunk(const Chunk& chunk, Random& random, unsigned thread) override {
    auto& [examples, targets] = workspaces_[thread];
    examples.clear();
    uint32_t targetCount = 0;
    for (const auto [start, end] : chunk.sentences) {
      for (uint32_t centre = start; centre < end; ++centre) {
        const uint32_t reach = 1 + random.below(static_cast<uint32_t>(window_));
        if (targets.size() < targetCount + kMaxTargets) targets.resize(2 * (targetCount + kMaxTargets));
        const uint32_t firstTarget = targetCount;
        targetCount +=
            static_cast<uint32_t>(loss_.writeTargets(chunk.words[centre], random, &targets[firstTarget]));
        examples.push_back({centre - std::min(reach, centre - start), centre,
                            std::min(centre + reach + 1, end), firstTarget, targetCount});
      }
    }
    rowKernels_.trainCbow(
        {examples, chunk.words.data(), targets.data(), vectors_, output_, rowKernels_.paddedDim, chunk.rate});
  }

  const Loss loss_;
  simd::Matrix output_;
  std::vector<Workspace> workspaces_;
};

}  // namespace

std::unique_ptr<Trainer> negativeSamplingTrainer(const Kernels& kernels, const TrainerSetup& setup,
                                                 Span<const uint32_t> aliasTable, size_t negatives) {
  return std::make_unique<CbowTrainer<NegativeSampling>>(
      kernels, setup, NegativeSampling(aliasTable, negatives, setup.keepRates.size()));
}

std::unique_ptr<Trainer> hierarchicalSoftmaxTrainer(const Kernels& kernels, const TrainerSetup& setup,
                                                    Span<const uint32_t> offsets,
                                                    Span<const uint32_t> steps) {
  return std::make_unique<CbowTrainer<HierarchicalSoftmax>>(
      kernels, setup, HierarchicalSoftmax(offsets, steps, setup.keepRates.size()));
}

}  // namespace longhand::embeddings
